#include "engine/families/dynamics.h"

#include "engine/families/game_spec.h"

namespace saddle {

// Scaling the payoffs into [0, 1] is the same as dividing the step by their width.
StepSchedule steps_in(const GameSpec& spec, const RunSpec& run) {
  return {run.guarantee ? run.step.size / spec.width() : run.step.size, run.step.decay};
}

Dynamics::Dynamics(const GameSpec& spec, RunSpec run, const Conditions& conditions)
    : spec_(spec), run_(std::move(run)), conditions_(conditions), step_(steps_in(spec, run_)) {}

Step Dynamics::steps_until(Moment moment) const {
  const double steps = moment.in_steps ? std::floor(moment.amount)
                                       : std::ceil(moment.amount * (1 - 1e-12) / step_.size);
  return static_cast<Step>(std::min(steps, static_cast<double>(last_step())));
}

Step Dynamics::final_step() const {
  return conditions_.stop ? steps_until(*conditions_.stop) : run_.default_steps();
}

Step Dynamics::last_step() const {
  return run_.guarantee ? run_.guarantee->steps : static_cast<Step>(1e15);
}

}  // namespace saddle
