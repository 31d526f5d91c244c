#pragma once

#include "engine/families/fleet.h"
#include "engine/families/smooth/zeros.h"

namespace saddle {

/// What became of ‖ξ‖, or the gap, by the cut-off.
enum class Fate : std::uint8_t { converged, shrinking, undecided, growing, diverged };

/// The criterion of Balduzzi et al., freed from the scale and the zero of the losses. Over the last
/// ten steps, their mean distance from their values at the fixed point is below 0.5% of what it was
/// at the start, which in the paper's game is its 0.01. Losses also pass those values on the way,
/// so ‖ξ‖ must be down to a quarter; and a ten-thousandth of it is enough alone.
///
/// In a game of strategies the gap stands for ‖ξ‖, and must be below 0.5% of the payoffs' width.
/// An orbit may only be passing a quiet place, so it must stay there for as long again.
class Convergence {
 public:
  /// The most steps that it reads at once.
  static constexpr Index kMostSteps = 96;

  /// With `zeros`, the gauges must hold the losses.
  Convergence(Step cutoff, double width, KnownZeros* zeros)
      : cutoff_(cutoff), width_(width), zeros_(zeros) {}

  /// Takes the gauges of the next steps, from step 0 on, and the position after them. Returns true
  /// once the run need go no further.
  bool read(const Lanes::Log& gauges, const Lanes::Entries& position);
  /// From now on it must meet the criterion at every step, up to the cut-off. Returns false if it
  /// is past that.
  bool insist() {
    insisted_ = true;
    return steps_ <= cutoff_;
  }
  /// Once `read` has returned true.
  Fate fate() const;
  /// The step from which the criterion has been met, or 0.
  Step met() const { return met_; }

 private:
  static constexpr Index kWindow = 10;
  /// A number for each step that is being read, after those of the window before.
  using Stretch = Eigen::Array<double, Eigen::Dynamic, 1, 0, kMostSteps + kWindow - 1>;

  Step last_step() const { return met_ > 0 && !insisted_ ? 2 * met_ : std::max(2 * met_, cutoff_); }
  /// The least and the greatest residual. It notes the peaks too.
  Interval survey(const Lanes::Log& gauges);
  /// Above this mean residual, the criterion is not met.
  double ceiling() const;
  /// Whether it has halved its distance from the fixed point that was last found.
  bool is_nearing(const Lanes::Entries& position) const;
  void seek_final_losses(double residual, const Lanes::Entries& position);
  /// Adds how far a gauge is from a value.
  void add_distances(const Lanes::Log& gauges, Index gauge, double value, Stretch& sums) const;
  /// Whether a criterion that has been met could fail, with residuals in this range.
  bool may_lapse(Interval range) const { return insisted_ || !(range.high <= first_[0] / 2); }
  /// The residuals in these windows are within the range.
  void judge_each_step(const Lanes::Log& gauges, Interval range);

  Step cutoff_;
  double width_;
  KnownZeros* zeros_;
  Step steps_ = 0;  // that have been read
  Step met_ = 0;
  bool insisted_ = false;
  Vector first_;    // the residual and the losses at the start
  Matrix earlier_;  // the gauges at the last steps that were read
  Vector fixed_point_;
  Vector final_losses_;
  double distance_ = 0;           // from it, when it was last looked for
  double sought_at_ = kInfinity;  // the residual when the fixed point was last looked for
  /// The greatest residual in each sixth of the run.
  Eigen::Array<double, 6, 1> peaks_ = Eigen::Array<double, 6, 1>::Zero();
};

}  // namespace saddle
