#include "web/figures/shared/sweeps.h"

#include "engine/simulation/result.h"
#include "tests/web/figures/support.h"
#include "web/figures/catalogue.h"
#include "web/figures/shared/bifurcation.h"

namespace saddle {
namespace {

const std::string kBowl =
    R"("game": {"kind": "smooth", "players": [{"variables": ["x"], "loss": "x^2"}]}, "stop": {"steps": 1},
    "view": {"sweep": {"x": {"setting": "step", "range": [0.1, 12.1]}, "points": 4, "cutoff": 200}}, )";

TEST(SweepFigure, AClickChangesOneRunAlone) {
  const Drawn drawn(
      kBowl +
          R"("runs": [{"rule": "simultaneous", "step": 0.01}, {"rule": "simultaneous", "step": 0.02}])",
      convergence_figure);
  EXPECT_FALSE(drawn.words().contains("η = "));
  const Json runs = drawn.after(drawn.figure.click, {70, 300})["runs"];
  EXPECT_EQ(runs[0]["step"], 0.1);
  EXPECT_EQ(runs[1]["step"], 0.02);
}

TEST(SweepFigure, SaysThatARunDiverged) {
  const Drawn drawn(kBowl + R"("runs": [{"rule": "simultaneous"}])", convergence_figure);
  EXPECT_TRUE(mentions(drawn.reading({580, 200}), "Gradient descent: diverged"));
}

TEST(SweepFigure, IsOfferedOnlyForARunWithSettings) {
  const auto offers_map = [](const std::string& runs) {
    return std::ranges::contains(figures_for(scenario_of(kBowl + runs)), "map", &FigureInfo::id);
  };
  EXPECT_FALSE(offers_map(R"("runs": [{"rule": "flow"}])"));
  const std::string both = R"("runs": [{"rule": "flow"}, {"rule": "sga"}])";
  ASSERT_TRUE(offers_map(both));
  const Drawn drawn(kBowl + both, map_figure);
  const Json clicked = drawn.after(drawn.figure.click, {300, 200});
  EXPECT_EQ(clicked["view"]["focus"], 1);
  EXPECT_EQ(clicked["runs"][0], drawn.scenario.runs()[0].json);
}

TEST(SweepFigure, AClickOpensTheBranchUnderIt) {
  const Drawn drawn(
      R"("game": {"kind": "population", "payoffs": [["s", 0], [3, 3]]}, "parameters": {"s": 4}, "start": [[0.1, 0.9]],
      "runs": [{"rule": "logit"}], "stop": {"time": 5}, "view": {"sweep": {"x": {"setting": "parameters.s", "range": [4, 5]}, "points": 2, "cutoff": 200}})",
      bifurcation_figure);
  EXPECT_TRUE(mentions(drawn.words(), "unstable"));
  for (const auto& [height, stags] : {std::pair{40.0F, 1.0}, {350.0F, 0.0}}) {
    const Scenario opened(drawn.after(drawn.figure.click, {570, height}));
    EXPECT_EQ(opened.parameters().at("s"), 5);
    EXPECT_NEAR(run_scenario(opened)["runs"][0]["state"][0][0].get<double>(), stags, 0.02);
  }
}

}  // namespace
}  // namespace saddle
