#include "engine/scenario/smooth_edits.h"
#include "engine/simulation/result.h"
#include "tests/support.h"

namespace saddle {
namespace {

Scenario cournot(double cost, const std::string& run, const std::string& start = "[[1], [1]]") {
  return scenario_of(fmt::format(
      R"("game": {{"kind": "smooth", "players": [{{"variables": ["x"], "loss": "x - px"}}, {{"variables": ["y"], "loss": "cy - py"}}],
      "definitions": {{"p": "10 - q", "q": "x + y"}}, "bounds": {{"x": [0, null], "y": [0, "c + 9"]}}}},
      "parameters": {{"c": {}}}, "start": {}, "runs": [{{"measure": ["restPoints"], "rule": {}}}], "stop": {{"time": 40}})",
      cost, start, run));
}

Eigen::Vector2d pair_in(const Json& state) {
  return {state[0][0].get<double>(), state[1][0].get<double>()};
}

// With both in the market, x = (8 + c)/3 and y = (11 − 2c)/3. From c = 5.5 the first is alone.
TEST(Bounds, EveryRuleEndsAtTheCournotEquilibrium) {
  for (const auto& [cost, x, y] : {std::array{4.0, 4.0, 1.0}, {7.0, 4.5, 0.0}}) {
    for (const char* run : {R"("simultaneous")", R"("flow")", R"("extragradient")",
                            R"("alternating")", R"("typed", "formula": "dw/dt = -2xi")"}) {
      const Json result = run_scenario(cournot(cost, run));
      const Json& points = result["analysis"]["fixedPoints"];
      const Json& measures = result["runs"][0]["measures"];
      SCOPED_TRACE(to_text(result));
      ASSERT_EQ(points.size(), 1);
      EXPECT_LT((pair_in(points[0]["point"]) - Eigen::Vector2d(x, y)).norm(), 1e-9);
      EXPECT_EQ(points[0]["bounded"], y == 0);
      EXPECT_EQ(points[0]["localNash"], true);
      EXPECT_LT((pair_in(result["runs"][0]["state"]) - Eigen::Vector2d(x, y)).norm(), 1e-7);
      EXPECT_LT(measures["fieldNorm"], 1e-7);
      EXPECT_EQ(measures["restPoints"].at(0)["stability"], "attracting");
    }
  }
}

// With x held at 2, ξ + Jᵀξ has the second entry 7y − 31.
TEST(Bounds, ARuleThatRestsBesideTheEquilibriumHasItsRestPointListed) {
  const Json result = run_scenario(scenario_of(
      R"("game": {"kind": "smooth", "players": [{"variables": ["x"], "loss": "(x + y - 11)x"}, {"variables": ["y"], "loss": "(x + y - 10)y"}],
      "bounds": {"x": [0, 2]}}, "runs": [{"rule": "consensus", "measure": ["restPoints"]}], "stop": {"steps": 0})"));
  const Json& rests = result["runs"][0]["measures"]["restPoints"];
  ASSERT_EQ(rests.size(), 1);
  EXPECT_LT((pair_in(rests[0]["point"]) - Eigen::Vector2d(2, 31 / 7.0)).norm(), 1e-8);
  EXPECT_EQ(rests[0]["stability"], "attracting");
}

// It circles until x reaches 1/2, slides up to y = 0, and then circles at radius 1/2.
TEST(Bounds, AFlowSlidesAlongABoundAndLeavesIt) {
  const Json result = run_scenario(scenario_of(
      R"("game": {"kind": "smooth", "players": [{"variables": ["x"], "loss": "xy"}, {"variables": ["y"], "loss": "-xy"}],
      "bounds": {"x": [null, 0.5]}}, "start": [[0], [-1]], "stop": {"time": 5})"));
  const double circling = 5 - std::numbers::pi / 6 - std::sqrt(3.0);
  EXPECT_LT((pair_in(result["runs"][0]["state"]) -
             Eigen::Vector2d(std::cos(circling), std::sin(circling)) / 2)
                .norm(),
            1e-8);
}

TEST(Bounds, AStartOutsideIsMovedOntoThem) {
  const Scenario scenario = cournot(7, R"("flow")", "[[-3], [99]]");
  EXPECT_TRUE(scenario.start_was_moved());
  EXPECT_EQ(scenario.start(), Eigen::Vector2d(0, 16));
}

TEST(Definitions, GoWithAVariableThatIsRenamed) {
  const Scenario before = cournot(7, R"("flow")");
  Edit edit(before);
  set_variables(edit, 0, {"z"});
  const Json game = Scenario(edit.json).json()["game"];
  EXPECT_EQ(definitions_text(game), "p = 10 - q\nq = z + y");
  EXPECT_EQ(game["players"][0]["loss"], "z - p z");
  EXPECT_EQ(written_bounds(game, "z")[0], 0);
}

TEST(Parameters, OneInUseIsNotRemovedThoughItsNameHasAnotherMeaning) {
  const Scenario scenario = scenario_of(
      R"("game": {"kind": "smooth", "players": [{"variables": ["x"], "loss": "e x^2", "name": "k"}]}, "parameters": {"e": 1, "k": 1})");
  Edit edit(scenario);
  EXPECT_EQ(refusal_of([&] { remove_parameter(edit, "k"); }), "");
  Edit other(scenario);
  EXPECT_TRUE(mentions(refusal_of([&] { remove_parameter(other, "e"); }), "cannot be removed"));
}

TEST(Definitions, ACircleIsRefusedByName) {
  Json json = cournot(7, R"("flow")").json();
  set_definitions(json, "p = 10 - q; q = x + p");
  EXPECT_TRUE(mentions(refusal_of([&] { return Scenario(json); }), "game.definitions: p and q"));
}

}  // namespace
}  // namespace saddle
