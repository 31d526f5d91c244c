#pragma once

#include "engine/families/gan/gan_model.h"

namespace saddle {

inline constexpr Index kCoverageSamples = 2500;

struct Coverage {
  int modes = 0;       ///< The centres whose good samples are at least 1% of all.
  double quality = 0;  ///< The share of good samples.
};

/// For data that `has_modes`.
Coverage coverage(const Mixture& data, const Eigen::Matrix2Xf& samples);

/// The Jensen–Shannon divergence of samples from the data, in bits, so from 0 to 1. Both are
/// counted on a grid over the data, with one more cell for all that lies outside.
class Divergence {
 public:
  explicit Divergence(const Mixture& data);
  double of(const Eigen::Matrix2Xf& samples) const;

 private:
  static constexpr Index kSide = 20;

  Eigen::ArrayXd shares_of(const Eigen::Matrix2Xf& points) const;

  Eigen::Array2d low_;
  Eigen::Array2d size_;
  Eigen::ArrayXd real_;
};

}  // namespace saddle
