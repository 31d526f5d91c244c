#pragma once

#include "engine/games/gan_spec.h"

namespace saddle {

inline constexpr Index kCoverageSamples = 2500;

/// A sample is good when it lies within max(3·spread, 0.15) of its nearest centre.
struct Coverage {
  int modes = 0;       ///< The centres whose good samples are at least 1% of all.
  double quality = 0;  ///< The share of good samples.
};

Coverage coverage(const Mixture& data, const Eigen::Matrix2Xf& samples);

}  // namespace saddle
