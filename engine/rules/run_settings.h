#pragma once

#include "engine/rules/catalogue.h"

namespace saddle {

// The ids of the two settings that other code names.
inline constexpr std::string_view kStepId = "step";
inline constexpr std::string_view kDecayId = "decay";

inline constexpr Interval kStepRange{1e-30, 1e30};

/// A run's settings: its rule's own, and those that come with its motion and its optimiser.
Settings run_settings(const RuleInfo& rule, const Capabilities& can,
                      Descent descent = Descent::plain);
/// The setting that holds the size of each form of noise that a situation allows.
Settings noise_settings(const Situation& situation);
const Setting& noise_setting(NoiseForm form);

}  // namespace saddle
