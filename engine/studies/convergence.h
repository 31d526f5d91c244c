#pragma once

#include "engine/families/field_dynamics.h"
#include "engine/families/smooth/smooth_game.h"

namespace saddle {

/// The criterion of Balduzzi et al., freed from the scale and the zero of the losses. Over the last
/// ten steps, their mean distance from their values at the fixed point is below 0.5% of what it was
/// at the start, which in the paper's game is its 0.01. Losses also pass those values on the way,
/// so ‖ξ‖ must be down to a quarter; and a ten-thousandth of it is enough alone.
///
/// In a game of strategies the gap stands for ‖ξ‖, and must be below 0.5% of the payoffs' width.
class Convergence {
 public:
  explicit Convergence(FieldDynamics& dynamics);

  /// Takes the steps in order, from 0.
  void note(Step step, const Vector& w);
  bool is_met(const Vector& w);
  /// The mean of ‖ξ‖ over the last ten steps, and its value at the start.
  double residual() const { return residuals_.mean(); }
  double first_residual() const { return first_; }

 private:
  static constexpr Index kWindow = 10;

  bool losses_have_settled(const Vector& w);

  FieldDynamics& dynamics_;
  SmoothGame* smooth_;
  Eigen::Vector<double, kWindow> residuals_ = Eigen::Vector<double, kWindow>::Constant(kInfinity);
  double first_ = 0;
  Matrix losses_;
  Vector first_losses_;
  Vector final_losses_;
  double sought_at_ = kInfinity;  // the residual when the fixed point was last looked for
};

}  // namespace saddle
