#pragma once

#include "engine/studies/sweep.h"

namespace saddle {

/// Values of the game's leading coordinate: where runs from several starts go, and where it rests.
struct BifurcationSweep : Study {
  struct Outcome {
    std::vector<float> visited;  ///< Where runs end, or turn round.
    std::vector<float> attracting;
    std::vector<float> other_rests;
    std::vector<float> equilibria;
  };

  using Request = SweepRequest;
  struct Report {
    std::vector<SweepCell<Outcome>> cells;
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
