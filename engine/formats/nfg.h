#pragma once

#include "engine/scenario/scenario.h"

// Gambit's file format for games in strategic form.
namespace saddle {

/// Returns a whole scenario, or throws a Refusal.
Json read_nfg(std::string_view text);
std::string write_nfg(const Scenario& scenario);

}  // namespace saddle
