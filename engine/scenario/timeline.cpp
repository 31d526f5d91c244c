#include "engine/scenario/timeline.h"

namespace saddle {

double natural_end(const Scenario& scenario) {
  if (scenario.stop()) return scenario.stop()->amount;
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
  return horizon;
}

}  // namespace saddle
