#pragma once

#include "engine/studies/sweep.h"

namespace saddle {

/// Values of the game's leading coordinate: where runs from several starts go, and where it rests.
struct BifurcationSweep : Study {
  static constexpr std::uint64_t kStarts = 6;

  /// Where a run ends, or turns round.
  struct Visit {
    float value;
    std::uint64_t start;  ///< The seed of its start, or 0 for the scenario's own.
  };
  struct Outcome {
    std::vector<Visit> visits;
    std::vector<Rest> rests;  ///< Of the run's own rule.
    Vector equilibrium;       ///< In a zero-sum game where those are not listed.
  };
  using Request = SweepRequest;
  struct Report {
    std::vector<SweepCell<Outcome>> cells;
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
