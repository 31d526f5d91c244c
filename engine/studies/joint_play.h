#pragma once

#include "engine/studies/study.h"

namespace saddle {

/// A run's joint play so far, following the clock. It is tallied only for those who ask.
struct JointPlayStudy : Study {
  struct Request {
    Index run;
  };
  using Report = JointPlay;

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
