#include "engine/studies/convergence_sweep.h"

#include "engine/families/smooth/settling.h"
#include "engine/studies/sweep_variants.h"

namespace saddle {
namespace {

/// Whether the linearised rule shows that a run which has come to a point will not leave it.
bool holds_runs(FieldDynamics& dynamics, const Vector* point, double radius) {
  if (point == nullptr || dynamics.method() != nullptr)
    return radius < ConvergenceSweep::kNeutralRadius;
  const ComplexVector rates = dynamic_cast<SmoothDynamics&>(dynamics).flow_rates(*point);
  return rates.size() > 0 && rates.real().maxCoeff() <= 0;
}

class ConvergenceJob final : public TaskJob<ConvergenceSweep> {
 public:
  ConvergenceJob(const Scenario& scenario, SweepRequest request)
      : scenario_(scenario), request_(std::move(request)), variants_(scenario, request_) {}

 private:
  using Cell = SweepCell<ConvergenceSweep::Outcome>;

  struct Trial {
    Cell cell;
    Tuning tuning;
    Convergence convergence;
  };
  /// The trials under way in one fleet, in the order of its runs.
  struct Heat {
    std::unique_ptr<Fleet> fleet;
    std::vector<Trial> trials;
  };

  // Each lattice is finished before the next, finer, one is begun. While a slider is dragged the
  // job gets no further than its first report, so that waits a little for the whole of the
  // coarsest.
  Task run() override {
    const Deadline patience(0.03);
    const std::vector<SweepPlace> places = request_.places();
    for (std::size_t k = 0; k < places.size(); ++k) {
      const double progress = static_cast<double>(k) / static_cast<double>(places.size());
      const auto may_pause = [&] {
        return pacer_.spend(1) && (places[k].stride < kCoarsestStride || patience.passed());
      };
      launch(places[k]);
      const bool last = k + 1 == places.size() || places[k + 1].stride != places[k].stride;
      for (Heat& heat : heats_) {
        while (std::ssize(heat.trials) >= (last ? 1 : heat.fleet->room())) {
          advance(heat);
          if (may_pause()) co_yield progress;
        }
      }
      if (last) heats_.clear();
      has_news_ = last;
      if (last || may_pause()) co_yield progress;
    }
    if (!request_.y)
      std::ranges::sort(report_.cells, {},
                        [](const Cell& cell) { return std::pair(cell.i, cell.run); });
  }

  // A cell is left out if its values, or its flow, are refused.
  void launch(const SweepPlace& place) try {
    std::optional<Tuning> tuning = variants_.at(place);
    if (!tuning) return;
    const Blueprint& blueprint = tuning->variant->blueprint;
    auto heat =
        std::ranges::find_if(heats_, [&](const Heat& one) { return one.fleet->suits(blueprint); });
    if (heat == heats_.end()) heat = heats_.insert(heat, {Fleet::of(blueprint)});
    heat->fleet->add(tuning->launch());
    Convergence convergence(request_.cutoff, blueprint.dynamics.spec().width(),
                            tuning->landscape ? &tuning->landscape->zeros : nullptr);
    heat->trials.push_back(
        {{place.run, place.i, place.j}, std::move(*tuning), std::move(convergence)});
  } catch (const Refusal&) {
    return;
  }

  void advance(Heat& heat) {
    Fleet& fleet = *heat.fleet;
    const auto drop = [&](Index run) {
      fleet.remove(run);
      std::swap(heat.trials[run], heat.trials.back());
      heat.trials.pop_back();
    };
    try {
      fleet.advance(scenario_.game().size() > 256 ? 8 : Convergence::kMostSteps);
    } catch (const Refusal&) {
      return drop(0);  // Only a flow is refused, and it runs alone.
    }
    for (Index run = std::ssize(heat.trials) - 1; run >= 0; --run) {
      Trial& trial = heat.trials[run];
      const bool over = trial.convergence.read(fleet.gauges(run), fleet.position(run));
      if (!over && !fleet.diverged(run)) continue;
      const Fate fate = over ? trial.convergence.fate() : Fate::diverged;
      if (!conclude(trial, fate, fleet.position(run))) continue;
      report_.cells.push_back(trial.cell);
      drop(run);
    }
  }

  /// Returns false if the run must go on after all.
  bool conclude(Trial& trial, Fate fate, const Vector& end) {
    ConvergenceSweep::Outcome& outcome = trial.cell.outcome;
    outcome = {fate,
               fate == Fate::converged ? static_cast<double>(trial.convergence.met()) : kAbsent};
    FieldDynamics& dynamics = *trial.tuning.variant->dynamics;
    Landscape* const landscape = trial.tuning.landscape.get();
    if (landscape == nullptr) return true;
    const KnownZeros::Zero* const zero =
        fate <= Fate::shrinking ? landscape->zeros.near(end) : nullptr;
    const Vector* point = zero != nullptr ? &zero->w : nullptr;
    if (point != nullptr) outcome.radius = trial.tuning.radius_at(*point);
    if (fate == Fate::converged && !holds_runs(dynamics, point, outcome.radius) &&
        trial.convergence.insist())
      return false;
    // A run that is only shrinking may be passing a saddle.
    if (fate != Fate::converged && !(outcome.radius < 1)) {
      auto& usual = landscape->usual_point;
      if (!usual) usual = flows_fixed_point(dynamics, landscape->zeros.game());
      point = *usual ? &**usual : nullptr;
      outcome.radius = point != nullptr ? trial.tuning.radius_at(*point) : kAbsent;
    }
    if (!request_.y && trial.cell.i > 0 && !std::isnan(outcome.radius))
      find_threshold(trial.cell, *point);
    return true;
  }

  /// Bisects for where the spectral radius passes 1, if it does between this cell and the last.
  void find_threshold(const Cell& cell, const Vector& point) {
    const auto value_at = [&](double i) { return request_.x.at(i, request_.points); };
    const auto radius_with = [&](double i) {
      const auto scenario = request_.at(scenario_, cell.run, value_at(i));
      if (!scenario) return kAbsent;
      const auto dynamics = scenario->dynamics<SmoothDynamics>(scenario->runs()[0]);
      const auto zero = zero_near(dynamics->game(), point);
      const auto linear =
          zero ? linearise(dynamics->game(), dynamics->run(), *zero, dynamics->step().size)
               : std::nullopt;
      return linear ? linear->spectral_radius() : kAbsent;
    };
    Interval bracket{static_cast<double>(cell.i - 1), static_cast<double>(cell.i)};
    // A radius within rounding of 1 is neutral, and no crossing.
    const double radius = cell.outcome.radius;
    const double before = radius_with(bracket.low);
    if (!(std::min(before, radius) < 1 - 1e-12 && std::max(before, radius) > 1 + 1e-12)) return;
    for (int halving = 0; halving < (scenario_.game().size() > 32 ? 8 : 30); ++halving)
      ((radius_with(bracket.middle()) < 1) == (before < 1) ? bracket.low : bracket.high) =
          bracket.middle();
    report_.thresholds.push_back({cell.run, value_at(bracket.middle()), before < 1});
  }

  const Scenario& scenario_;
  SweepRequest request_;
  Variants variants_;
  std::vector<Heat> heats_;
  Pacer pacer_;
};

}  // namespace

std::unique_ptr<AnyJob> ConvergenceSweep::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<ConvergenceJob>(scenario, request);
}

}  // namespace saddle
