#pragma once

#include "engine/families/field_dynamics.h"

namespace saddle {

/// A run's largest Lyapunov exponent in w, by the method of Benettin et al. (1980): the real rule
/// also moves a second start a hair away, which is drawn back after each stretch. So it serves
/// every rule, typed or not, with its memory, noise, bounds and switches.
class Lyapunov {
 public:
  /// It goes no further than the `end`, in steps or for a flow in time. The dynamics must be used
  /// for nothing else.
  Lyapunov(FieldDynamics& dynamics, double end);

  /// Takes one stretch. Returns false at the end, or once the run has diverged.
  bool advance();

  bool in_shares() const { return in_shares_; }
  bool diverged() const { return diverged_; }
  /// In steps, or for a flow in time.
  double clock() const { return clock_; }
  double time() const { return time_; }
  /// The logarithm of how much a small change has grown. It is −∞ once the two runs have merged.
  double growth() const { return growth_; }
  double exponent() const { return growth_ / time_; }

 private:
  /// The state after a stretch, or none if it diverges.
  std::optional<Vector> moved(const Vector& state, double length);
  std::optional<Vector> stepped(const Vector& state, Step steps);
  /// A state a hair from the run's own, along the direction if it can be.
  Vector neighbour();
  void make_possible(Vector& state);
  /// Without each player's multiple of the identity, which moves no strategy.
  Vector traceless(Vector change) const;
  bool is_at_a_jump();

  FieldDynamics& dynamics_;
  const Method<double>* method_;
  /// A flow that leaves faces is followed in its shares, whose logarithms are lost near 0.
  bool in_shares_;
  double end_;
  double hair_;
  double shortest_;
  double stretch_;
  Vector state_;  // w or the shares, and then any memory
  Vector direction_;
  double clock_ = 0;
  double time_ = 0;
  double growth_ = 0;
  bool diverged_ = false;
};

}  // namespace saddle
