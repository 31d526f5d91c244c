#include "engine/simulation/result.h"

#include "engine/base/csv.h"
#include "engine/families/findings.h"
#include "engine/simulation/simulation.h"

namespace saddle {
namespace {

/// Hands over each run as it finishes.
void run_all(const Scenario& scenario, const Vector& reference, const auto& use) {
  for (Index run = 0; run < std::ssize(scenario.runs()); ++run) {
    Simulation simulation(scenario, run, reference, false);
    simulation.move_to(simulation.dynamics().final_step(), Deadline());
    use(simulation);
  }
}

}  // namespace

Json run_scenario(const Scenario& scenario, bool weights) {
  Json runs = Json::array();
  Findings findings;
  scenario.analyse(findings).finish();
  run_all(scenario, findings.reference(), [&](Simulation& simulation) {
    runs.push_back(simulation.result());
    if (Json state = weights ? simulation.weights() : Json(); !state.is_null())
      runs.back()["state"] = std::move(state);
  });
  return assemble_result(scenario, findings, std::move(runs));
}

std::string run_to_csv(const Scenario& scenario) {
  std::vector<RunSeries> runs;
  Findings findings;
  scenario.game().find_reference(findings).finish();
  run_all(scenario, findings.reference(),
          [&](Simulation& simulation) { runs.push_back(simulation.series()); });
  return series_csv(runs);
}

Json assemble_result(const Scenario& scenario, const Findings& findings, Json runs) {
  return {{"scenario", scenario.json()},
          {"analysis", findings_json(scenario.game(), findings)},
          {"runs", std::move(runs)}};
}

}  // namespace saddle
