#include "engine/studies/convergence_sweep.h"

#include "engine/families/smooth/settling.h"
#include "engine/families/smooth/smooth_dynamics.h"
#include "engine/families/smooth/zeros.h"
#include "engine/studies/convergence.h"

namespace saddle {
namespace {

using Fate = ConvergenceSweep::Fate;

/// The greatest residual in each sixth of a run.
using Peaks = Eigen::Array<double, 6, 1>;

/// The peaks of an orbit that wanders fall three times running too often for fewer to do.
Fate trend_of(const Peaks& peaks) {
  const Eigen::Array4d ratios = peaks.tail<4>() / peaks.segment<4>(1);
  return (ratios < 0.997).all() && peaks[5] < peaks[0]   ? Fate::shrinking
         : (ratios > 1.003).all() && peaks[5] > peaks[0] ? Fate::growing
                                                         : Fate::undecided;
}

class ConvergenceJob final : public SweepJob<ConvergenceSweep> {
 public:
  using SweepJob::SweepJob;

 private:
  // An orbit may only be passing a quiet place, so it must stay there for as long again.
  Task trial(const Scenario& scenario, ConvergenceSweep::Outcome& outcome) override {
    const auto dynamics = scenario.dynamics<FieldDynamics>(scenario.runs()[0]);
    const auto process = dynamics->process();
    Convergence convergence(*dynamics);
    convergence.note(0, process->position());
    const Step cutoff = request_.cutoff;
    Peaks peaks = Peaks::Zero();
    Step met = 0;
    for (Pacer pacer; process->steps() < (met > 0 ? 2 * met : cutoff) && !process->diverged();) {
      if (pacer.spend(1)) co_yield 0;
      if (!try_step(*process)) continue;
      const Step step = process->steps();
      convergence.note(step, process->position());
      if (met == 0 && convergence.is_met(process->position())) met = step;
      else if (met > 0 && convergence.residual() > convergence.first_residual() / 2 &&
               !convergence.is_met(process->position()))
        met = 0;
      double& peak = peaks[std::min<Step>(6 * step / cutoff, 5)];
      if (convergence.residual() < kInfinity) peak = std::max(peak, convergence.residual());
    }
    outcome.fate = process->diverged() ? Fate::diverged
                   : met > 0           ? Fate::converged
                                       : trend_of(peaks);
    if (outcome.fate == Fate::converged) outcome.steps = static_cast<double>(met);
    auto* smooth = dynamic_cast<SmoothDynamics*>(dynamics.get());
    if (smooth == nullptr || smooth->run().traits.perturbed) co_return;
    // A run that is only shrinking may be passing a saddle.
    point_ = outcome.fate <= Fate::shrinking ? zero_near(smooth->game(), process->position())
                                             : std::nullopt;
    outcome.radius = radius_near_point(*smooth);
    if (outcome.fate == Fate::converged || outcome.radius < 1) co_return;
    point_ = usual_point(scenario, *smooth);
    outcome.radius = radius_near_point(*smooth);
  }

  /// Cells that differ only in their runs share it.
  std::optional<Vector> usual_point(const Scenario& scenario, SmoothDynamics& dynamics) {
    if (!usual_point_ || scenario.parameters() != usual_parameters_)
      usual_point_ = flows_fixed_point(dynamics);
    usual_parameters_ = scenario.parameters();
    return usual_point_;
  }

  double radius_near_point(SmoothDynamics& dynamics) const {
    const auto linear =
        dynamics.linearised_at(point_ ? zero_near(dynamics.game(), *point_) : std::nullopt);
    return linear ? linear->spectral_radius() : kAbsent;
  }

  /// Bisects for where the spectral radius passes 1, if it does between this point and the last.
  void finished(const Cell& cell) override {
    const double radius = cell.outcome.radius;
    if (request_.y || cell.i == 0 || std::isnan(radius)) return;
    const auto radius_at = [&](double i) {
      const auto scenario = request_.at(scenario_, cell.run, i, 0);
      return scenario ? radius_near_point(*scenario->dynamics<SmoothDynamics>(scenario->runs()[0]))
                      : kAbsent;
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

  std::optional<Vector> point_;  // the fixed point of the last trial
  std::optional<Vector> usual_point_;
  Parameters usual_parameters_;
};

}  // namespace

std::unique_ptr<AnyJob> ConvergenceSweep::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<ConvergenceJob>(scenario, request);
}

}  // namespace saddle
