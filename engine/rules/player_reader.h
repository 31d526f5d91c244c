#pragma once

#include "engine/rules/run_settings.h"

namespace saddle {

/// Why the players of a run with this rule cannot differ, or "" if they can.
std::string_view objection_to_players(const RuleInfo& rule);
/// Whether one player may follow this rule while another does not.
bool can_be_mixed(const RuleInfo& rule);
/// The rule that is written for a player, or else the run's.
const RuleInfo& player_rule(const RunSpec& run, const Node& player);
/// Reads a run's `players`, once the rest of it has been read.
void add_players(RunSpec& run, const Node& list, const RunContext& context);

}  // namespace saddle
