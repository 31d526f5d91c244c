#pragma once

#include "engine/scenario/scenario.h"

namespace saddle {

/// A game of one population or two players as CSV, with its labels. It reads back with no doubt.
std::string write_table(const Scenario& scenario);

}  // namespace saddle
