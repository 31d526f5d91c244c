#pragma once

#include "engine/studies/sweep.h"

namespace saddle {

/// The total variance at rest of each run of a smooth game, under additive noise.
struct VarianceSweep : Study {
  struct Outcome {
    double measured = kAbsent;
    double predicted = kAbsent;
  };

  using Request = SweepRequest;
  struct Report {
    std::vector<SweepCell<Outcome>> cells;
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

/// Under relative noise, the factor by which a small distance from the origin grows in a step. The
/// noise vanishes only there, so a cell in which the origin is no fixed point has no outcome.
struct GrowthSweep : Study {
  struct Outcome {
    double single_paths = kAbsent;  ///< Measured.
    double mean_square = kAbsent;   ///< The predicted growth of the root mean square.
    double noiseless = kAbsent;     ///< Predicted.
  };

  using Request = SweepRequest;
  struct Report {
    std::vector<SweepCell<Outcome>> cells;
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
