#pragma once

#include "engine/families/strategic/classical_spec.h"
#include "engine/families/strategic/strategic_findings.h"
#include "engine/scenario/scenario.h"

// The parts of a scenario, as readers see them.
namespace saddle {

/// "2/7 Up + 5/7 Down". A fraction that is too long to read is given as a number.
std::string mixture_text(const ExactShares& shares, const std::vector<std::string>& names);
/// Each player's mixture in a state, in turn.
std::string profile_text(const ClassicalSpec& game, const Vector& x);
/// A series column that says where a run is, such as `share.1.2` or `z.2.1`, in words.
std::string coordinate_name(const GameSpec& game, const std::string& column);
/// One phase's rule, with any optimiser, loss and penalty of its own.
std::string phase_name(const Scenario& scenario, const RunSpec& spec);
/// What changes when the next phase takes over.
std::string change_text(const Scenario& scenario, const RunSpec& before);
/// The run's label, or else the name of its first phase and what follows.
std::string rule_name(const Scenario& scenario, Index run);
/// The rule's name, with the settings that tell this run from others of the same name, but for one
/// that is being `swept`.
std::string run_name(const Scenario& scenario, Index run, std::string_view swept = "");

}  // namespace saddle
