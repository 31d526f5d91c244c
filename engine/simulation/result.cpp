#include "engine/simulation/result.h"

#include "engine/analysis/analysis.h"
#include "engine/simulation/csv.h"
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

Json layers_json(const NetworkShape& shape, const Vector& weights) {
  Json layers = Json::array();
  for (Index layer = 0; layer <= shape.layers; ++layer) {
    const auto matrix = Matrix::Map(weights.data() + shape.offset(layer), shape.fan_in(layer),
                                    shape.fan_out(layer));
    layers.push_back(
        {{"weights", to_rows(matrix.transpose())},
         {"biases", to_list(weights.segment(shape.offset(layer) + matrix.size(), matrix.cols()))}});
  }
  return layers;
}

}  // namespace

Json run_scenario(const Scenario& scenario, bool weights) {
  Json runs = Json::array();
  Analysis analysis;
  analyse(scenario, analysis).finish();
  run_all(scenario, analysis.reference, [&](Simulation& simulation) {
    runs.push_back(simulation.result());
    if (!weights || scenario.kind() != Kind::gan) return;
    runs.back()["state"] =
        weights_json(scenario.game().gan(), simulation.learner().position<float>());
  });
  return assemble_result(scenario, std::move(analysis.findings), std::move(runs));
}

std::string run_to_csv(const Scenario& scenario) {
  std::vector<RunSeries> runs;
  Analysis analysis;
  find_reference(scenario, analysis).finish();
  run_all(scenario, analysis.reference, [&](Simulation& simulation) {
    runs.push_back(
        {simulation.dynamics().run()["rule"], simulation.columns(), simulation.series()});
  });
  return series_csv(runs);
}

Json assemble_result(const Scenario& scenario, Json analysis, Json runs) {
  return {
      {"scenario", scenario.json()}, {"analysis", std::move(analysis)}, {"runs", std::move(runs)}};
}

Json weights_json(const GanSpec& spec, const VectorOf<float>& weights) {
  return Json::array(
      {layers_json(spec.discriminator, weights.head(spec.discriminator.size()).cast<double>()),
       layers_json(spec.generator, weights.tail(spec.generator.size()).cast<double>())});
}

}  // namespace saddle
