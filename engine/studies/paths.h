#pragma once

#include "engine/math/quantiles.h"
#include "engine/studies/study.h"

namespace saddle {

/// Independent paths of a random run in any game with an exact field, following the clock.
struct Paths : Study {
  struct Sample {
    double clock;
    Spread residual;    ///< The gap, or ‖ξ‖. It is infinite on a path that has diverged.
    Spread coordinate;  ///< The first.
  };

  struct Request {
    Index run;
    Index paths;
  };
  struct Report {
    std::vector<Sample> samples;
    Eigen::MatrixXf states;  ///< Where each path now is, in a small game.
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
