#include "engine/simulation/result.h"

#include <fmt/format.h>

#include "engine/base/csv.h"
#include "engine/families/findings.h"
#include "engine/simulation/simulation.h"

namespace saddle {
namespace {

/// Hands over each run as it finishes.
void run_all(const Scenario& scenario, const Vector& reference, Step every, const auto& use) {
  for (Index run = 0; run < std::ssize(scenario.runs()); ++run) {
    Simulation simulation(scenario, run, reference, false, every);
    simulation.move_to(simulation.dynamics().final_step(), Deadline());
    use(simulation);
  }
}

}  // namespace

Json run_scenario(const Scenario& scenario, bool weights) {
  Json runs = Json::array();
  Findings findings;
  scenario.analyse(findings).finish();
  run_all(scenario, findings.reference(), 0,
          [&](Simulation& simulation) { runs.push_back(simulation.result(weights)); });
  return assemble_result(scenario, findings, std::move(runs));
}

void check_csv_size(double numbers) {
  constexpr double most = 1e7;
  if (numbers > most)
    throw Refusal("every", fmt::format("that is {:.0f} numbers, and a series holds at most {:.0f}. "
                                       "Stop sooner, or take fewer steps",
                                       numbers, most));
}

Vector prepare_series(const Scenario& scenario, Step every) {
  Findings findings;
  scenario.game().find_reference(findings).finish();
  double numbers = 0;
  for (Index run = 0; every > 0 && run < std::ssize(scenario.runs()); ++run) {
    const Simulation start(scenario, run, findings.reference(), false);
    const Step rows = start.dynamics().final_step() / every + 1;
    numbers += static_cast<double>(rows) * static_cast<double>(start.column_count());
  }
  check_csv_size(numbers);
  return findings.reference();
}

std::string run_to_csv(const Scenario& scenario, Step every) {
  std::vector<RunSeries> runs;
  run_all(scenario, prepare_series(scenario, every), every,
          [&](Simulation& simulation) { runs.push_back(simulation.series()); });
  return series_csv(runs);
}

Json assemble_result(const Scenario& scenario, const Findings& findings, Json runs) {
  return {{"scenario", scenario.json()},
          {"analysis", findings_json(scenario.game(), findings)},
          {"runs", std::move(runs)}};
}

}  // namespace saddle
