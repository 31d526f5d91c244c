#pragma once

#include "engine/families/field_dynamics.h"

namespace saddle {

/// The states in which a run has been seen. There are eight looks for each doubling of its length,
/// so what is concluded does not depend on how fast time runs.
class Sightings {
 public:
  static Step next_look(Step steps) { return steps + 1 + steps / 11; }

  explicit Sightings(const Vector& start) : size_(start.size()) { add(start); }

  void add(const ConstView& x) { seen_.insert(seen_.end(), x.data(), x.data() + size_); }
  /// The state at the last look.
  auto x() const { return Vector::Map(ago(0), size_); }
  /// The least and the greatest distance from a point, over the last so many looks.
  Interval distances(const Vector& from, Index looks) const;
  /// Whether the last three looks found it within a distance of a point.
  bool stays_near(const Vector& point, double within) const;
  /// Whether it is slowing down, and has moved less than this since it was half as long.
  bool is_still(double within) const;
  /// Whether, over the last two doublings, it has gone little further out than it had before.
  bool is_bounded() const;

 private:
  Index count() const { return std::ssize(seen_) / size_; }
  const double* ago(Index looks) const { return &seen_[seen_.size() - (looks + 1) * size_]; }
  double squared_distance(const double* a, const double* b) const;
  double squared_spread(Index looks_ago) const;

  Index size_;
  std::vector<double> seen_;
};

/// Follows a run to see where it goes.
class Pursuit : public Sightings {
 public:
  /// An integrator's step is as much work as so many of a rule's.
  static constexpr double kStepsPerUnit = 12;

  /// The budget counts an integrator's steps.
  Pursuit(FieldDynamics& dynamics, const Vector& start, double budget);

  /// Goes on to the next look. Returns false if the budget is spent, or the run has diverged.
  bool look();
  bool diverged() const { return process_->diverged(); }
  /// The greatest size of each entry, as it goes on for up to half as long again. It sees every
  /// step, since looks would miss a brief peak.
  Vector reach();

 private:
  FieldDynamics& dynamics_;
  std::unique_ptr<Process> process_;
  double budget_;
};

}  // namespace saddle
