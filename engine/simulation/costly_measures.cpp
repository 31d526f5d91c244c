#include "engine/simulation/costly_measures.h"

#include <algorithm>

#include "engine/families/findings.h"

namespace saddle {

Task find_rests_of(const Scenario& scenario, RunSpec run, std::vector<Rest>& rests) {
  Findings findings;
  for (Task analysis = scenario.analyse(findings); analysis.resume();)
    co_yield analysis.progress() / 2;
  run.noise.reset();
  const auto dynamics = scenario.dynamics<FieldDynamics>(run);
  for (Task search = dynamics->find_rests(findings, rests); search.resume();) co_yield 0.5;
}

void add_costly_measures(const Scenario& scenario, const RunSpec& run, Json& measures) {
  if (!std::ranges::contains(run.measures, CostlyMeasure::rest_points)) return;
  std::vector<Rest> rests;
  find_rests_of(scenario, run, rests).finish();
  Json& list = measures[id_of(CostlyMeasure::rest_points)] = Json::array();
  for (const Rest& rest : rests)
    list.push_back({{"point", scenario.game().state_json(rest.x)}, {"stability", rest.stability}});
}

}  // namespace saddle
