#include "engine/studies/chaos.h"

#include "engine/families/lyapunov.h"

namespace saddle {
namespace {

class LyapunovJob final : public Job<LyapunovSeries> {
 public:
  LyapunovJob(const Scenario& scenario, const Request& request)
      : dynamics_(scenario.dynamics<FieldDynamics>(scenario.runs()[request.run])),
        lyapunov_(*dynamics_, dynamics_->method() != nullptr
                                  ? static_cast<double>(dynamics_->last_step())
                                  : kInfinity) {}

  bool work(double goal, const Deadline& deadline) override {
    while (clock() < goal && lyapunov_.advance()) {
      Curve& curve = report_.exponents;
      if (std::isfinite(lyapunov_.exponent()) &&
          (curve.empty() || clock() > 1.003 * curve.back().x()))
        curve.emplace_back(clock(), lyapunov_.exponent());
      if (deadline.passed()) return false;
    }
    report_.in_shares = lyapunov_.in_shares();
    report_.diverged = lyapunov_.diverged();
    report_.merged = lyapunov_.growth() == -kInfinity;
    return true;
  }

  Report report() override { return report_; }

 private:
  double clock() const {
    if (!dynamics_->conditions().counts_steps) return lyapunov_.time();
    return lyapunov_.clock() / (dynamics_->method() != nullptr ? 1 : dynamics_->step().size);
  }

  std::unique_ptr<FieldDynamics> dynamics_;
  Lyapunov lyapunov_;
  Report report_;
};

class LyapunovSweepJob final : public SweepJob<LyapunovSweep> {
 public:
  using SweepJob::SweepJob;

 private:
  Task trial(const Scenario& scenario, LyapunovSweep::Outcome& outcome) override {
    const auto dynamics = scenario.dynamics<FieldDynamics>(scenario.runs()[0]);
    dynamics->coarsen(kMiddling);
    const double end =
        static_cast<double>(request_.cutoff) *
        (dynamics->method() != nullptr ? 1 : LyapunovSweep::flow_step(scenario_.game()));
    Lyapunov lyapunov(*dynamics, end);
    double growth = 0;
    double time = 0;
    while (lyapunov.advance()) {
      if (lyapunov.clock() <= end / 2 && std::isfinite(lyapunov.growth()))
        std::tie(growth, time) = std::pair(lyapunov.growth(), lyapunov.time());
      co_yield 0;
    }
    if (lyapunov.diverged()) co_return;
    growth = lyapunov.growth() - growth;
    outcome = {growth / (lyapunov.time() - time), std::abs(growth) > 5};
  }
};

}  // namespace

std::unique_ptr<AnyJob> LyapunovSeries::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<LyapunovJob>(scenario, request);
}

std::unique_ptr<AnyJob> LyapunovSweep::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<LyapunovSweepJob>(scenario, request);
}

}  // namespace saddle
