#pragma once

#include "engine/studies/study.h"
#include "tests/support.h"

namespace saddle {

/// A study's last report, after it has worked in the shortest slices.
template <class S>
S::Report finished(const Scenario& scenario, const typename S::Request& request, double goal = 0) {
  const auto job = S::start(scenario, request);
  while (!job->work(goal, Deadline(0))) {
  }
  return decode<typename S::Report>(job->encoded_report());
}

}  // namespace saddle
