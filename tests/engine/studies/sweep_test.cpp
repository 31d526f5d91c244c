#include "engine/scenario/sweep_axis.h"
#include "engine/studies/convergence_sweep.h"
#include "tests/engine/studies/support.h"

namespace saddle {
namespace {

const std::string kFourPlayers = R"("game": {"kind": "smooth", "players": [
    {"variables": ["w"], "loss": "e/2*w^2 + w*x + w*y + w*z"}, {"variables": ["x"], "loss": "-w*x + e/2*x^2 + x*y + x*z"},
    {"variables": ["y"], "loss": "-w*y - x*y + e/2*y^2 + y*z"}, {"variables": ["z"], "loss": "-w*z - x*z - y*z + e/2*z^2"}]},
    "parameters": {"e": 0.01}, "runs": [{"rule": "sga"}, {"rule": "optimistic"}])";

SweepRequest two_steps(const Scenario& scenario, Share share) {
  return {.base = sweep_base(scenario, {0, 1}),
          .runs = 2,
          .x = {"step", {0.1, 0.3}},
          .points = 2,
          .cutoff = 400,
          .share = share};
}

TEST(Sweep, CountsThePapersStepsAndFindsTheLimits) {
  const Scenario scenario = scenario_of(kFourPlayers);
  const auto [cells, thresholds] = finished<ConvergenceSweep>(scenario, two_steps(scenario, {}));
  EXPECT_EQ(cells.at(0).outcome.steps, 45);
  EXPECT_EQ(cells.at(1).outcome.steps, 353);
  EXPECT_TRUE(std::isnan(cells.at(2).outcome.steps));
  EXPECT_NEAR(thresholds.at(0).value, 0.293391, 1e-6);
  EXPECT_NEAR(thresholds.at(1).value, 0.239709, 1e-6);

  const auto last_part = finished<ConvergenceSweep>(scenario, two_steps(scenario, {1, 3}));
  ASSERT_EQ(last_part.cells.size(), 1);
  EXPECT_EQ(encode(last_part.cells[0]), encode(cells[1]));
}

TEST(Sweep, SetsAParameterOrASetting) {
  const Scenario scenario = scenario_of(kFourPlayers);
  Json json = sweep_base(scenario, {0});
  set_swept_value(json, {"lambda"}, 3);
  set_swept_value(json, {"parameters.e"}, 4);
  EXPECT_EQ(scenario.with(json).runs()[0].json["lambda"], 3);
  EXPECT_EQ(scenario.with(json).parameters().at("e"), 4);
  EXPECT_EQ(sweep_axis(scenario, &SweepSpec::y)->setting, "lambda");
}

ConvergenceSweep::Outcome ending_of(const std::string& game, const std::string& rule, double step) {
  const Scenario scenario =
      scenario_of(fmt::format(R"({}, "runs": [{{"rule": "{}"}}])", game, rule));
  const SweepRequest request{.base = sweep_base(scenario, {0}),
                             .runs = 1,
                             .x = {"step", {step, 2 * step}},
                             .points = 2,
                             .cutoff = 300,
                             .share = {0, 2}};
  return finished<ConvergenceSweep>(scenario, request).cells.at(0).outcome;
}

TEST(Sweep, AVerdictDoesNotDependOnTheSizeOfThePayoffs) {
  using enum Fate;
  std::vector<double> counts;
  for (const double size : {0.01, 1.0, 100.0}) {
    const std::string game = fmt::format(
        R"("game": {{"kind": "population", "payoffs": [[0, "-a", "a"], ["a", 0, "-a"], ["-a", "a", 0]]}},
        "parameters": {{"a": {}}}, "start": [[0.4, 0.3, 0.3]])",
        size);
    EXPECT_EQ(ending_of(game, "simultaneous", 0.1 / size).fate, growing) << size;
    counts.push_back(ending_of(game, "optimistic", 0.5 / size).steps);
  }
  EXPECT_EQ(counts, std::vector(3, counts[0]));
}

TEST(Sweep, ARunThatDivergesHasNoCountOfSteps) {
  const auto ending =
      ending_of(R"("game": {"kind": "smooth", "players": [{"variables": ["x"], "loss": "x^2"}]})",
                "simultaneous", 100);
  EXPECT_EQ(ending.fate, Fate::diverged);
  EXPECT_TRUE(std::isnan(ending.steps));
}

TEST(Sweep, PassingASaddleIsNotConverging) {
  const std::string saddle =
      R"("game": {"kind": "smooth", "players": [{"variables": ["x"], "loss": "9*x^2/2"},
      {"variables": ["y"], "loss": "-y^2/2"}]}, "start": )";
  EXPECT_EQ(ending_of(saddle + "[[1], [0.001]]", "simultaneous", 0.1).fate, Fate::growing);
  EXPECT_EQ(ending_of(saddle + "[[1], [0]]", "simultaneous", 0.1).steps, 10);
}

TEST(Sweep, LogitConvergesThoughNotToAnEquilibrium) {
  const Scenario scenario = scenario_of(
      R"("game": {"kind": "population", "payoffs": [[-3, 2], [0, 1]]}, "start": [[0.1, 0.9]],
      "runs": [{"rule": "logit", "step": 0.1}])");
  const SweepRequest request{.base = sweep_base(scenario, {0}),
                             .runs = 1,
                             .x = {"temperature", {1, 5}},
                             .points = 2,
                             .cutoff = 300};
  for (const auto& cell : finished<ConvergenceSweep>(scenario, request).cells)
    EXPECT_EQ(cell.outcome.fate, Fate::converged);
}

}  // namespace
}  // namespace saddle
