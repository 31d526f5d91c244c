#pragma once

#include "engine/rules/catalogue.h"

namespace saddle {

// The ids of the settings that other code names.
inline constexpr std::string_view kStepId = "step";
inline constexpr std::string_view kDecayId = "decay";
inline constexpr std::string_view kRateId = "rate";
inline constexpr std::string_view kExplorationId = "exploration";

inline constexpr Interval kStepRange{1e-30, 1e30};

/// A run's settings: its rule's own, and those that come with its motion, and with the optimiser
/// and the regulariser that are `written` for it.
Settings run_settings(const RuleInfo& rule, const Capabilities& can,
                      const Json& written = Json::object());
/// What a player may have of its own, with the values of the `run` for defaults. `rule` is the one
/// that the player follows.
Settings player_settings(const RuleInfo& rule, const Capabilities& can, const Json& run,
                         const Json& player);
/// Refuses a key that is a setting only once one of these has another value.
void refuse_idle_keys(const Node& written, const Settings& settings);
/// From a run whose settings have been checked.
Scoring scoring_of(const Json& run);
/// The setting that holds the size of each form of noise that a situation allows.
Settings noise_settings(const Situation& situation);
const Setting& noise_setting(NoiseForm form);

}  // namespace saddle
