#pragma once

#include "engine/base/table.h"
#include "engine/studies/study.h"

namespace saddle {

/// The curves that a rule's rest points trace as its exploration T changes, folds and all. Under
/// entropy they are those of the quantal response equilibria.
struct RestCurves : Study {
  static constexpr Index kMaxSize = 32;

  /// A stretch with one stability, in which T rises.
  struct Arc {
    Stability stability;
    Curve points;  ///< T, and the game's leading coordinate.
  };

  struct Request {
    Json run;
    SweepAxis axis;
  };
  struct Report {
    std::vector<Arc> arcs;
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
