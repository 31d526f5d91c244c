#pragma once

#include "engine/scenario/scenario.h"

namespace saddle {

/// Each cell of a classical game as an exact number, with its formula worked out.
std::vector<std::vector<std::string>> exact_cells(const Scenario& scenario);

}  // namespace saddle
