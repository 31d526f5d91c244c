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

TEST(Sweep, SetsAParameterOrEveryRunThatHasTheSetting) {
  const Scenario scenario = scenario_of(kFourPlayers);
  Json json = scenario.json();
  set_swept_value(json, {"lambda"}, 3);
  set_swept_value(json, {"parameters.e"}, 4);
  EXPECT_EQ(Scenario(json).runs()[0].json["lambda"], 3);
  EXPECT_EQ(Scenario(json).parameters().at("e"), 4);
  EXPECT_EQ(sweep_axis(scenario, &SweepSpec::y)->setting, "lambda");
}

}  // namespace
}  // namespace saddle
