#pragma once

#include <span>

#include "engine/families/field_dynamics.h"

namespace saddle {

/// Follows a run to see where it goes. It looks eight times for each doubling of the run's length,
/// so what it concludes does not depend on how fast time runs.
class Pursuit {
 public:
  /// The budget counts an integrator's steps, each of which is as much work as twelve of a rule's.
  Pursuit(FieldDynamics& dynamics, const Vector& start, double budget);

  /// Goes on to the next look. Returns false if the budget is spent, or the run has diverged.
  bool look();
  bool diverged() const { return process_->diverged(); }
  /// The state at the last look.
  const Vector& x() const { return seen_.back(); }
  /// The least and the greatest distance from a point, over the last so many looks.
  Interval distances(const Vector& from, Index looks) const;
  /// Whether it is slowing down, and has moved less than this since it was half as long.
  bool is_still(double within) const;

 private:
  double spread_until(Index look) const;

  FieldDynamics& dynamics_;
  std::unique_ptr<Process> process_;
  double budget_;
  std::vector<Vector> seen_;
};

}  // namespace saddle
