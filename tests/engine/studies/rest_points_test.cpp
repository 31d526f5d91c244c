#include "engine/studies/rest_points.h"

#include "engine/studies/ensemble.h"
#include "tests/engine/studies/support.h"

namespace saddle {
namespace {

std::vector<Rest> rests_of(const std::string& keys) {
  const Scenario scenario = scenario_of(keys);
  std::vector<Rest> rests = finished<RuleRests>(scenario, {scenario.runs()[0].json}).rests;
  std::ranges::sort(rests, {}, [](const Rest& rest) { return rest.x[0]; });
  return rests;
}

TEST(RuleRests, UnderLogitSolveItsOwnEquation) {
  const auto rests = rests_of(
      R"("game": {"kind": "population", "payoffs": [[5, 0], [3, 3]]}, "runs": [{"rule": "logit", "temperature": 0.5}])");
  ASSERT_EQ(rests.size(), 3);
  for (int k = 0; const Rest& rest : rests) {
    EXPECT_NEAR(rest.x[0], 1 / (1 + std::exp((3 - 5 * rest.x[0]) / 0.5)), 1e-9);
    EXPECT_EQ(rest.stability, k++ == 1 ? Stability::unstable : Stability::attracting);
    EXPECT_FALSE(rest.nash);
  }
}

TEST(RuleRests, OneHugePayoffHidesNoSmallOne) {
  const auto rests = rests_of(
      R"("game": {"kind": "matrix", "payoffs": [[[3, 0], [1e9, 1]], [[0, 2], [0, 4]]]}, "runs": [{"rule": "flow"}])");
  ASSERT_EQ(rests.size(), 4);
  for (const Rest& rest : rests) {
    EXPECT_EQ(rest.nash, rest.x[1] * rest.x[3] == 1);
    EXPECT_EQ(rest.stability, rest.nash ? Stability::attracting : Stability::unstable);
  }
}

// At x = 1/2 a step multiplies a small change by 1 − η/2.
TEST(RuleRests, MwuLosesItsMixedPointAtAStepOfFour) {
  for (const auto& [step, stability] :
       {std::pair{3.9, Stability::attracting}, {4.1, Stability::unstable}}) {
    const auto rests = rests_of(fmt::format(
        R"("game": {{"kind": "population", "payoffs": [[-1, 2], [0, 1]]}}, "runs": [{{"rule": "simultaneous", "step": {}}}])",
        step));
    ASSERT_EQ(rests.size(), 3);
    EXPECT_EQ(rests[1].stability, stability);
  }
}

TEST(RuleRests, EachRuleHasItsOwnVerdictOnTheBilinearGame) {
  for (const auto& [rule, stability] : {std::pair{"flow", Stability::neutral},
                                        {"simultaneous", Stability::unstable},
                                        {"sga", Stability::attracting}}) {
    const auto rests = rests_of(fmt::format(
        R"("game": {{"kind": "smooth", "players": [{{"variables": ["x"], "loss": "x*y"}}, {{"variables": ["y"], "loss": "-x*y"}}]}}, "runs": [{{"rule": "{}"}}])",
        rule));
    EXPECT_EQ(rests.at(0).stability, stability) << rule;
  }
}

// The start is beside the maximum at 0. At 1 the curvature is 2, so Σ = η²a²/(1 − (1 − 2η)²).
TEST(Ensemble, IsPredictedWhereTheRunSettles) {
  const Scenario scenario = scenario_of(
      R"("game": {"kind": "smooth", "players": [{"variables": ["x"], "loss": "x^4/4 - x^2/2"}]},
      "start": [[0.2]], "runs": [{"rule": "simultaneous", "step": 0.1, "noise": {"amplitude": 0.1}}])");
  const auto report = finished<Ensemble>(scenario, {0, 0, 2, {0, 0}}, 1);
  EXPECT_NEAR(report.centre.x(), 1, 1e-9);
  EXPECT_NEAR(report.stationary(0, 0), 1e-4 / 0.36, 1e-9);
}

}  // namespace
}  // namespace saddle
