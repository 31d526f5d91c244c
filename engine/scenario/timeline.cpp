#include "engine/scenario/timeline.h"

#include "engine/rules/changes.h"

namespace saddle {

double moment_after(const Scenario& scenario, const RunSpec& run, Step steps) {
  return scenario.counts_steps() ? static_cast<double>(steps)
                                 : time_after(scenario.game(), run, steps);
}

Step steps_at(const Scenario& scenario, const RunSpec& run, double clock) {
  return steps_until(scenario.game(), run, {scenario.counts_steps(), clock});
}

Step steps_in_common(const Scenario& a, Index run, const Scenario& b, Index other) {
  // Parameters enter a sampled game through its rules alone.
  const bool alike =
      a.seed() == b.seed() && (a.game().can.sampled || a.parameters() == b.parameters()) &&
      a.written_start() == b.written_start() && (a.same_game(b) || a.game().json == b.game().json);
  return alike ? steps_in_common(a.runs()[run], b.runs()[other]) : 0;
}

Heritage likest_run(const Scenario& before, const Scenario& after, Index run) {
  Heritage best;
  for (Index other = 0; other < std::ssize(before.runs()); ++other) {
    const Step steps = steps_in_common(after, run, before, other);
    if (steps > best.steps || (steps == best.steps && other == run)) best = {other, steps};
  }
  return best;
}

double past_in_common(const Scenario& before, const Scenario& after) {
  double past = kInfinity;
  for (Index run = 0; run < std::ssize(after.runs()); ++run)
    past = std::min(past,
                    moment_after(after, after.runs()[run], likest_run(before, after, run).steps));
  return past;
}

double last_moment(const Scenario& scenario) {
  double last = 0;
  for (const RunSpec& run : scenario.runs()) {
    if (!run.guarantee) return kInfinity;
    last = std::max(last, moment_after(scenario, run, run.guarantee->steps));
  }
  return last;
}

double natural_end(const Scenario& scenario) {
  if (scenario.stop()) return std::min(scenario.stop()->amount, last_moment(scenario));
  double end = 0;
  for (const RunSpec& run : scenario.runs()) {
    end = std::max(end, moment_after(scenario, run, run.default_steps()));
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
