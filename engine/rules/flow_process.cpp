#include "engine/rules/flow_process.h"

#include <fmt/format.h>

#include "engine/base/refusal.h"

namespace saddle {

FlowProcess::FlowProcess(std::unique_ptr<Integrator> integrator, Conversion to_position,
                         const Vector& start, Reporting reporting)
    : ProcessOf(start),
      integrator_(std::move(integrator)),
      to_position_(std::move(to_position)),
      reporting_(reporting) {
  integrator_->sample(0, before_, sums_);
}

std::unique_ptr<Process> FlowProcess::clone() const { return std::make_unique<FlowProcess>(*this); }

void FlowProcess::advance(Step goal, Step effort) {
  if (goal <= steps_) return;
  const double until = reporting_.time_of(goal);
  while (!diverged_ && integrator_->time() < until && effort-- > 0) step();
  if (diverged_ || integrator_->time() < until) return;
  sample(until);
  steps_ = goal;
}

void FlowProcess::step() {
  diverged_ = !integrator_->step();
  if (!diverged_) return check_headway();
  sample(integrator_->time());
  steps_ = std::max(steps_, static_cast<Step>(time_ / reporting_.interval));
}

// A flow whose integrator needs ever smaller steps would never end, so it is refused.
void FlowProcess::check_headway() {
  constexpr Step window = 20'000;
  if (++integrator_steps_ % window != 0) return;
  const double headway =
      std::max(integrator_->time() - std::exchange(headway_mark_, integrator_->time()),
               window * integrator_->least_step());
  const auto refuse = [&](const char* cause) {
    throw Refusal("runs", fmt::format("near t = {:.3g} the flow needs steps of {:.1e}: {}",
                                      integrator_->time(), headway / window, cause));
  };
  if (headway <= std::min(0.02, 2 * reporting_.interval)) {
    refuse(
        "the game is too steep there, or has a kink. Scale it down, report it more often, or use a "
        "stepped rule");
  }
  if (headway < 0.02 * reporting_.interval)
    refuse("over a million lie between reports. Report it more often");
}

void FlowProcess::sample(double time) {
  integrator_->sample(time, w_, sums_);
  if (to_position_) to_position_(w_);
  time_ = time;
}

}  // namespace saddle
