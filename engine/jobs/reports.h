#pragma once

#include <array>

#include "engine/math/types.h"

// What both a job and its figure must know.
namespace saddle {

/// Basins are numbered from 0. This start comes to rest at none of them, as along a continuum.
inline constexpr int kOtherEnds = -1;
/// This one cycles, diverges, or is still moving when the time is up.
inline constexpr int kNoEnd = -2;

/// An ensemble's paths go no further.
inline constexpr Step kMaxEnsembleSteps = 20'000;

struct CloudRule {
  const char* id;
  const char* label;
};
/// A cloud of starts is moved by each of these.
inline constexpr std::array<CloudRule, 3> kCloudRules{
    {{"flow", "Flow"}, {"alternating", "Alternating MMWU"}, {"simultaneous", "MMWU"}}};

}  // namespace saddle
