#pragma once

#include "engine/families/gan/gan_model.h"

namespace saddle {

inline constexpr Index kCoverageSamples = 2500;

struct Coverage {
  int modes = 0;       ///< The centres whose good samples are at least 1% of all.
  double quality = 0;  ///< The share of good samples.
};

Coverage coverage(const Mixture& data, const Eigen::Matrix2Xf& samples);

}  // namespace saddle
