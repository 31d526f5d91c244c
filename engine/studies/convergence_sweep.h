#pragma once

#include "engine/studies/sweep.h"

namespace saddle {

/// How long each run takes to converge.
struct ConvergenceSweep : Study {
  /// Where a run's spectral radius passes 1.
  struct Threshold {
    Index run;
    double value;
    bool stable_below;
  };
  struct Outcome {
    double steps = kAbsent;  ///< NaN if it has not converged by the cut-off.
    /// The log of the factor by which ‖ξ‖, or the gap, changed. Infinite if the run diverged.
    double log_growth = 0;
    double radius =
        kAbsent;  ///< The spectral radius of its step at the fixed point, if it has one.
  };

  using Request = SweepRequest;
  struct Report {
    std::vector<SweepCell<Outcome>> cells;
    std::vector<Threshold> thresholds;  ///< Only along one axis.
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
