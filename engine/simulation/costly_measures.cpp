#include "engine/simulation/costly_measures.h"

#include <fmt/format.h>

#include "engine/families/findings.h"
#include "engine/families/lyapunov.h"

namespace saddle {
namespace {

void add_rest_points(const Scenario& scenario, const RunSpec& run, Json& measures) {
  std::vector<Rest> rests;
  const RunSpec& last = run.phase_of(scenario.dynamics(run)->final_step());
  find_rests_of(scenario, scenario.run_from(last.unchanging()), rests).finish();
  Json& list = measures[id_of(CostlyMeasure::rest_points)] = Json::array();
  for (const Rest& rest : rests)
    list.push_back({{"point", scenario.game().state_json(rest.x)}, {"stability", rest.stability}});
}

void add_lyapunov_exponent(const Scenario& scenario, const RunSpec& run, Json& measures) {
  const auto dynamics = scenario.dynamics<FieldDynamics>(run);
  const auto steps = static_cast<double>(dynamics->final_step());
  const bool timed = scenario.stop() && !scenario.stop()->in_steps;
  const bool flow = run.rule->is_continuous();
  const double end = !flow ? steps : timed ? scenario.stop()->amount : steps * run.step.size;
  Lyapunov lyapunov(*dynamics, end);
  for (Step stretches = 1; lyapunov.advance(); ++stretches) {
    // A flow at rest reaches any time in a few steps, but its neighbour does not.
    if (flow && stretches == 256 && end > 1e5 * lyapunov.clock())
      throw Refusal(
          "stop",
          fmt::format(
              "a Lyapunov exponent up to t = {:g} would take too long here: stop by t = {:.0e}",
              end, 5e4 * lyapunov.clock()));
  }
  set_if_finite(measures, id_of(CostlyMeasure::lyapunov), lyapunov.exponent());
}

}  // namespace

Task find_rests_of(const Scenario& scenario, RunSpec run, std::vector<Rest>& rests) {
  Findings findings;
  for (Task analysis = scenario.analyse(findings); analysis.resume();)
    co_yield analysis.progress() / 2;
  const auto dynamics = scenario.dynamics<FieldDynamics>(run.without_chance());
  for (Task search = dynamics->find_rests(findings, rests); search.resume();) co_yield 0.5;
}

void add_costly_measures(const Scenario& scenario, const RunSpec& run, Json& measures) {
  if (run.measures_too(CostlyMeasure::rest_points)) add_rest_points(scenario, run, measures);
  if (run.measures_too(CostlyMeasure::lyapunov)) add_lyapunov_exponent(scenario, run, measures);
}

}  // namespace saddle
