#pragma once

#include "engine/scenario/edits.h"

// Gambit's file format for games in strategic form.
namespace saddle {

/// Returns a whole scenario, or throws a Refusal.
Json read_nfg(std::string_view text);
/// Remarks on any labels that it has to change.
std::string write_nfg(const Scenario& scenario, Remarks& remarks);

}  // namespace saddle
