#pragma once

#include "engine/base/table.h"
#include "engine/studies/sweep.h"

namespace saddle {

/// A run's largest Lyapunov exponent so far, following the clock.
struct LyapunovSeries : Study {
  struct Request {
    Index run;
  };
  struct Report {
    Curve exponents;         ///< By the page's clock. It may reach past the goal.
    bool in_shares = false;  ///< Rather than in w.
    bool diverged = false;
    bool merged = false;  ///< Nearby runs have become one, so the exponent is −∞.
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

/// The exponent in each cell, over the second half of its run, when the worst direction is found.
struct LyapunovSweep : Study {
  struct Outcome {
    double exponent = kAbsent;  ///< NaN if the run diverged.
    /// Whether neighbours parted, or met, by more than they may along a regular orbit.
    bool is_clear = false;
  };
  using Request = SweepRequest;
  struct Report {
    std::vector<SweepCell<Outcome>> cells;
  };

  /// The time of a flow that counts as one step toward the cut-off.
  static double flow_step(const GameSpec& game) {
    return game.can.scores ? 0.5 / game.width() : 0.1;
  }
  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
