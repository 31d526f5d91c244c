#pragma once

#include "engine/studies/study.h"

namespace saddle {

/// A closest approach of a run to its start.
struct Return {
  double moment;  ///< On the page's clock.
  double distance;
};

/// The returns that came nearer than any before, as far as the clock has been.
struct RecordReturns : Study {
  struct Request {
    Index run;
  };
  struct Report {
    std::vector<Return> records;
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

/// The first return after a moment that comes within a distance.
struct NextReturn : Study {
  struct Request {
    Index run;
    double after;
    double within;
  };
  struct Report {
    Step steps = 0;                 ///< Searched so far.
    std::optional<Return> nearest;  ///< If it is near enough, it is the one sought.
    bool ended = false;             ///< Whether the run diverged, or took its last step.
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
