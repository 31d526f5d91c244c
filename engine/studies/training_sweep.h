#pragma once

#include "engine/studies/sweep.h"

namespace saddle {

/// Trains a GAN in each cell of a sweep, for as many steps as the cut-off.
struct TrainingSweep : Study {
  /// NaN where the data has no such measure, or the run has diverged.
  struct Outcome {
    double modes = kAbsent;
    double quality = kAbsent;
    double divergence = kAbsent;
  };

  using Request = SweepRequest;
  struct Report {
    std::vector<SweepCell<Outcome>> cells;
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
