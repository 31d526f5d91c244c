#pragma once

#include "engine/rules/run_spec.h"
#include "engine/studies/study.h"

namespace saddle {

/// The chances that one mutant takes over: exact, and counted in trials of the real process.
struct Fixation : Study {
  /// Only so many strategies are paired.
  static constexpr Index kMostStrategies = 4;

  struct Pair {
    Index mutant;
    Index resident;
    double exact;
    double trials = 0;  ///< That have ended.
    double takeovers = 0;
  };

  struct Request {
    MoranSpec population;
    Index trials;  ///< The work allowed is in proportion.
  };
  struct Report {
    std::vector<Pair> pairs;
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

/// Under mutation, the share of all time that each strategy spends in each band of counts.
struct Stationary : Study {
  static constexpr Index kMostBands = 101;

  struct Request {
    MoranSpec population;
    Index trials;  ///< The work allowed is in proportion.
  };
  struct Report {
    Index band = 1;    ///< How many counts make one.
    Matrix exact;      ///< A row for each band. Empty if there are too many states.
    Matrix simulated;  ///< Along one path from the scenario's start.
    double generations = 0;
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
