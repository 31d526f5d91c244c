#include "engine/simulation/costly_measures.h"

#include "engine/families/findings.h"
#include "engine/families/lyapunov.h"

namespace saddle {
namespace {

void add_rest_points(const Scenario& scenario, const RunSpec& run, Json& measures) {
  std::vector<Rest> rests;
  find_rests_of(scenario, run, rests).finish();
  Json& list = measures[id_of(CostlyMeasure::rest_points)] = Json::array();
  for (const Rest& rest : rests)
    list.push_back({{"point", scenario.game().state_json(rest.x)}, {"stability", rest.stability}});
}

void add_lyapunov_exponent(const Scenario& scenario, const RunSpec& run, Json& measures) {
  const auto dynamics = scenario.dynamics<FieldDynamics>(run);
  const auto steps = static_cast<double>(dynamics->final_step());
  const bool timed = scenario.stop() && !scenario.stop()->in_steps;
  Lyapunov lyapunov(*dynamics, !run.rule->is_continuous() ? steps
                               : timed                    ? scenario.stop()->amount
                                                          : steps * run.step.size);
  while (lyapunov.advance()) {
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
