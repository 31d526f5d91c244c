#pragma once

#include "engine/studies/study.h"

namespace saddle {

/// A block of a noisy run's independent paths in a smooth game, following the clock. Distances are
/// from the fixed point where it settles. The first block also gives the predictions, and a few
/// single paths.
struct Ensemble : Study {
  /// The paths go no further.
  static constexpr Step kMaxSteps = 20'000;

  /// Squared distances at one step, as logarithms to base 10, since they soon leave a float's
  /// range.
  struct Sample {
    float step;
    float sum;        ///< Of the measure, over this block of paths.
    float predicted;  ///< Of the mean, or NaN.
    std::vector<float> singles;
  };

  struct Request {
    Index run;
    Index first_path;
    Index paths;
    std::array<Index, 2> axes;  ///< The variables that points are given in.
  };
  struct Report {
    std::vector<Sample> samples;
    Curve points;  ///< Where each path now is, unless it has diverged.
    Index diverged = 0;
    Step steps = 0;
    Eigen::Vector2d centre;
    Matrix stationary;  ///< The predicted covariance at rest, or empty.
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
