#pragma once

#include "engine/studies/convergence.h"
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
    Fate fate = Fate::undecided;
    double steps = kAbsent;  ///< NaN unless it has converged.
    double radius =
        kAbsent;  ///< The spectral radius of its step at the fixed point, if it has one.
  };
  /// Up to here, a spectral radius is 1 but for rounding.
  static constexpr double kNeutralRadius = 1 + 1e-10;

  using Request = SweepRequest;
  struct Report {
    std::vector<SweepCell<Outcome>> cells;
    std::vector<Threshold> thresholds;  ///< Only along one axis.
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
