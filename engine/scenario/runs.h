#pragma once

#include "engine/rules/catalogue.h"
#include "engine/scenario/game_spec.h"

namespace saddle {

inline constexpr Index kMaxRuns = 16;

Situation situation_of(const GameSpec& game, const Json& run);
/// The settings of a run whose `rule`, and perhaps `optimizer`, are already chosen.
Settings run_settings(const RuleInfo& rule, Kind kind, const Json& run);
/// The setting that holds the size of each form of noise that a situation allows.
Settings noise_settings(const Situation& situation);
/// A run, checked and with its defaults filled in.
Json read_run(const Node& node, const GameSpec& game);
/// What a game is given when its scenario names no runs.
Json default_runs(const GameSpec& game);

}  // namespace saddle
