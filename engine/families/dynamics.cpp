#include "engine/families/dynamics.h"

#include "engine/families/game_spec.h"

namespace saddle {

// Scaling the payoffs into [0, 1] is the same as dividing the step by their width.
StepSchedule steps_in(const GameSpec& spec, const RunSpec& run) {
  return {run.guarantee ? run.step.size / spec.width() : run.step.size, run.step.decay};
}

double time_after(const GameSpec& spec, const RunSpec& run, Step steps) {
  const double own =
      static_cast<double>(std::min(steps, run.until()) - run.since) * steps_in(spec, run).size;
  return steps > run.until() ? own + time_after(spec, *run.next, steps) : own;
}

Step steps_until(const GameSpec& spec, const RunSpec& run, Moment moment) {
  double steps = std::floor(moment.amount);
  for (const RunSpec* phase = &run; !moment.in_steps; phase = phase->next.get()) {
    const double left = moment.amount * (1 - 1e-12) - time_after(spec, run, phase->since);
    steps = static_cast<double>(phase->since) + std::ceil(left / steps_in(spec, *phase).size);
    if (!phase->next || steps <= static_cast<double>(phase->until())) break;
  }
  const double last = spec.blank      ? 0
                      : run.guarantee ? static_cast<double>(run.guarantee->steps)
                                      : 1e15;
  return static_cast<Step>(std::min(steps, last));
}

Dynamics::Dynamics(const GameSpec& spec, RunSpec run, const Conditions& conditions)
    : spec_(spec), run_(std::move(run)), conditions_(conditions), step_(steps_in(spec, run_)) {}

Step Dynamics::final_step() const {
  return steps_until(
      conditions_.stop.value_or(Moment{true, static_cast<double>(run_.default_steps())}));
}

}  // namespace saddle
