#include "engine/scenario/timeline.h"

namespace saddle {

double last_moment(const Scenario& scenario) {
  double last = 0;
  for (const RunSpec& run : scenario.runs()) {
    if (!run.guarantee) return kInfinity;
    const double tick = scenario.counts_steps() ? 1 : steps_in(scenario.game(), run).size;
    last = std::max(last, static_cast<double>(run.guarantee->steps) * tick);
  }
  return last;
}

double natural_end(const Scenario& scenario) {
  if (scenario.stop()) return std::min(scenario.stop()->amount, last_moment(scenario));
  double end = 0;
  for (const RunSpec& run : scenario.runs()) {
    const auto steps = static_cast<double>(run.default_steps());
    end = std::max(end, scenario.counts_steps() ? steps : steps * run.step.size);
  }
  return end;
}

double horizon_for(const Scenario& scenario, double furthest) {
  double horizon = natural_end(scenario);
  if (horizon <= 0) horizon = 1;
  while (horizon < furthest) horizon *= 2;
  return std::min(horizon, last_moment(scenario));
}

}  // namespace saddle
