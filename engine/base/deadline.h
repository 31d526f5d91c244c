#pragma once

#include <chrono>

#include "engine/base/types.h"

namespace saddle {

inline double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// When a slice of work should end. It decides only where work pauses, never what it computes.
class Deadline {
 public:
  explicit Deadline(double seconds = kInfinity) : end_(seconds_now() + seconds) {}

  bool passed() const { return end_ < kInfinity && seconds_now() >= end_; }

 private:
  double end_;
};

/// Finds how many steps fill about a millisecond, since looking at the clock costs as much as a
/// step.
class Pacer {
 public:
  Step effort() const { return effort_; }

  /// Notes that so many steps were taken. Returns true when the deadline should be checked.
  bool spend(Step steps) {
    spent_ += steps;
    if (spent_ < effort_) return false;
    const double now = seconds_now();
    effort_ =
        now - since_ < 1e-3 ? std::min<Step>(2 * effort_, 1 << 14) : std::max<Step>(effort_ / 2, 1);
    since_ = now;
    spent_ = 0;
    return true;
  }

 private:
  Step effort_ = 1;
  Step spent_ = 0;
  double since_ = seconds_now();
};

}  // namespace saddle
