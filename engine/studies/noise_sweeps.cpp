#include "engine/studies/noise_sweeps.h"

#include "engine/families/smooth/smooth_observer.h"
#include "engine/simulation/simulation.h"

namespace saddle {
namespace {

class VarianceJob final : public SweepJob<VarianceSweep> {
 public:
  using SweepJob::SweepJob;

 private:
  Task trial(const Scenario& scenario, VarianceSweep::Outcome& outcome) override {
    const Step steps = 10 * request_.cutoff;
    const Scenario long_run = scenario.with_only(scenario.runs()[0].json, steps);
    Simulation simulation(long_run, 0, {}, false);
    while (!simulation.move_to(steps, Deadline(0))) co_yield 0;
    if (simulation.process().diverged()) co_return;
    const auto [predicted, measured] =
        covariances_of(simulation.dynamics<SmoothDynamics>(), simulation.process());
    outcome = {measured ? measured->trace() : kAbsent, predicted ? predicted->trace() : kAbsent};
  }
};

/// The largest eigenvalue of the map of second moments, by power iteration.
double moment_growth(const Linearisation& linear, const NoiseSpec& noise, Index size) {
  constexpr int rounds = 400;
  Matrix moment = Matrix::Identity(linear.step.rows(), linear.step.rows());
  double log_growth = 0;
  for (int round = 0; round < rounds && moment.trace() > 0; ++round) {
    moment /= moment.trace();
    moment = linear.spread(moment, noise_covariance(noise, size, moment));
    if (round >= rounds / 2 || moment.trace() == 0) log_growth += std::log(moment.trace());
  }
  return std::exp(2 * log_growth / rounds);
}

class GrowthJob final : public SweepJob<GrowthSweep> {
 public:
  using SweepJob::SweepJob;

 private:
  // A path soon leaves the range in which the game is linear, or that of doubles. It is then begun
  // again, on other noise.
  Task trial(const Scenario& scenario, GrowthSweep::Outcome& outcome) override {
    const RunSpec& run = scenario.runs()[0];
    const auto dynamics = scenario.dynamics<SmoothDynamics>(run);
    const Vector origin = Vector::Zero(scenario.game().size());
    if (dynamics->residual(origin) != 0) co_return;
    const Vector start = scenario.start().isZero(0) ? scenario.game().centre() : scenario.start();
    const Step cutoff = request_.cutoff;
    double log_growth = 0;
    Step steps = 0;
    for (std::uint64_t path = 0; steps < 10 * cutoff && std::isfinite(log_growth); ++path) {
      dynamics->set_path(path);
      const auto process = dynamics->process_at(1e-60 * start.normalized());
      const double first = std::log(process->position().norm());
      while (process->steps() < cutoff && try_step(*process) &&
             std::abs(std::log(process->position().norm()) - first) < 100) {
      }
      log_growth += process->diverged() ? kInfinity : std::log(process->position().norm()) - first;
      steps += process->steps();
      co_yield 0;
    }

    outcome.single_paths = std::exp(log_growth / static_cast<double>(steps));
    const auto linear = dynamics->linearised_at(origin);
    if (!linear) co_return;
    outcome.noiseless = linear->spectral_radius();
    // Relative noise is known only at the step's own w, so the rule must evaluate ξ just once.
    const Index size = scenario.game().size();
    if (linear->noise.size() == 1 && size <= 32)
      outcome.mean_square = std::sqrt(moment_growth(*linear, *run.noise, size));
  }
};

}  // namespace

std::unique_ptr<AnyJob> VarianceSweep::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<VarianceJob>(scenario, request);
}

std::unique_ptr<AnyJob> GrowthSweep::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<GrowthJob>(scenario, request);
}

}  // namespace saddle
