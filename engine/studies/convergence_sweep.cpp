#include "engine/studies/convergence_sweep.h"

#include "engine/families/smooth/smooth_dynamics.h"

namespace saddle {
namespace {

/// The criterion of Balduzzi et al.: the mean absolute loss over the last ten steps is below 0.01.
/// Losses also vanish in passing, so ‖ξ‖ must have halved; and they need not vanish at a fixed
/// point, so a mean ‖ξ‖ below 1e-4 counts too. In other games the gap stands for the loss.
class Criterion {
 public:
  bool met(Step step, FieldDynamics::Residuals residuals) {
    recent_.col(step % recent_.cols()) << residuals.loss, residuals.field;
    if (step == 0) first_ = residuals.field;
    const Eigen::Vector2d mean = recent_.rowwise().mean();
    return (mean[0] < 0.01 && mean[1] <= first_ / 2) || mean[1] < 1e-4;
  }

  double log_growth() const { return std::log(recent_.row(1).mean() / first_); }

 private:
  Eigen::Matrix<double, 2, 10> recent_ = Eigen::Matrix<double, 2, 10>::Constant(kInfinity);
  double first_ = 0;
};

double radius_at_rest(Dynamics& dynamics) {
  auto* smooth = dynamic_cast<SmoothDynamics*>(&dynamics);
  const auto linear = smooth != nullptr ? smooth->linearised_at_rest() : std::nullopt;
  return linear ? linear->spectral_radius() : kAbsent;
}

class ConvergenceJob final : public SweepJob<ConvergenceSweep> {
 public:
  using SweepJob::SweepJob;

 private:
  Task trial(const Scenario& scenario, ConvergenceSweep::Outcome& outcome) override {
    const auto dynamics = scenario.dynamics<FieldDynamics>(scenario.runs()[0]);
    const auto process = dynamics->process();
    Criterion criterion;
    const auto look = [&] {
      return criterion.met(process->steps(), dynamics->residuals(process->position()));
    };
    bool converged = look();
    for (Pacer pacer; !converged && process->steps() < request_.cutoff && !process->diverged();) {
      if (try_step(*process)) converged = look();
      if (pacer.spend(1)) co_yield 0;
    }
    outcome = {converged ? static_cast<double>(process->steps()) : kAbsent,
               process->diverged() ? kInfinity : criterion.log_growth(), radius_at_rest(*dynamics)};
  }

  /// Bisects for where the spectral radius passes 1, if it does between this point and the last.
  void finished(const Cell& cell) override {
    const double radius = cell.outcome.radius;
    if (request_.y || cell.i == 0 || std::isnan(radius)) return;
    const auto radius_at = [&](double i) {
      const auto scenario = request_.at(scenario_, cell.run, i, 0);
      return scenario ? radius_at_rest(*scenario->dynamics(scenario->runs()[0])) : kAbsent;
    };
    Interval bracket{static_cast<double>(cell.i - 1), static_cast<double>(cell.i)};
    // A radius within rounding of 1 is neutral, and no crossing.
    const double before = radius_at(bracket.low);
    if (!(std::min(before, radius) < 1 - 1e-12 && std::max(before, radius) > 1 + 1e-12)) return;
    for (int halving = 0; halving < (scenario_.game().size() > 32 ? 8 : 30); ++halving)
      ((radius_at(bracket.middle()) < 1) == (before < 1) ? bracket.low : bracket.high) =
          bracket.middle();
    report_.thresholds.push_back(
        {cell.run, request_.x.at(bracket.middle(), request_.points), before < 1});
  }
};

}  // namespace

std::unique_ptr<AnyJob> ConvergenceSweep::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<ConvergenceJob>(scenario, request);
}

}  // namespace saddle
