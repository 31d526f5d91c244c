#include "engine/families/field_dynamics.h"
#include "engine/simulation/result.h"
#include "tests/support.h"

namespace saddle {
namespace {

/// The state after some steps on ℓ₁ = x²/2 + 2xy, ℓ₂ = y²/2 − 2xy from (1, 1), where ξ = (3, −1).
Eigen::Vector2d after(int steps, const std::string& run) {
  const Json result = run_scenario(scenario_of(
      R"("game": {"kind": "smooth", "players": [{"variables": ["x"], "loss": "x^2/2 + 2*x*y"}, {"variables": ["y"], "loss": "y^2/2 - 2*x*y"}]},
         "stop": {"steps": )" +
      std::to_string(steps) + R"(}, "runs": [{"step": 0.1, "rule": )" + run + "}]"));
  return {result["runs"][0]["state"][0][0].get<double>(),
          result["runs"][0]["state"][1][0].get<double>()};
}

// Each expected value was worked out on paper from the rule's equation.
TEST(Rules, TakeTheStepsOfTheirEquations) {
  for (const auto& [steps, run, x, y] : std::vector<std::tuple<int, std::string, double, double>>{
           {1, R"("simultaneous")", 0.7, 1.1},
           {2, R"("simultaneous", "decay": 1)", 0.555, 1.115},
           {1, R"("alternating")", 0.7, 1.04},
           {1, R"("alternating", "repeats": 2)", 0.43, 0.986},
           {2, R"("optimistic")", 0.42, 1.06},
           {1, R"("extragradient")", 0.71, 1.03},
           {1, R"("sga", "lambda": 0.5)", 0.6, 0.8},
           {1, R"("consensus", "gamma": 0.5)", 0.45, 0.85},
           {1, R"("cgd")", 1 - 0.32 / 1.04, 1 + 0.04 / 1.04},
           {1, R"("lola")", 0.64, 1.0},
           {2, R"("simultaneous", "optimizer": "momentum", "momentum": -0.5)", 0.56, 1.08},
           {1, R"("simultaneous", "optimizer": "rmsprop")", 1 - 0.3 / std::sqrt(1.8), 1.1},
           {1, R"("simultaneous", "optimizer": "adam")", 0.9, 1.1}}) {
    EXPECT_LT((after(steps, run) - Eigen::Vector2d(x, y)).norm(), 1e-8)
        << run << ": " << after(steps, run).transpose();
  }
}

Vector rate_of(const Protocol& protocol, const Eigen::Vector3d& x, const Eigen::Vector3d& u) {
  Vector rate(3);
  protocol.rate(x, u, rate);
  return rate;
}

TEST(Protocols, MoveAsTheirEquationsSay) {
  const Eigen::Vector3d x(0.5, 0.5, 0);
  const Eigen::Vector3d u(1, 3, 0);
  const auto expect = [&](const Protocol& protocol, const Eigen::Vector3d& rate) {
    EXPECT_LT((rate_of(protocol, x, u) - rate).norm(), 1e-14);
  };
  expect(smith(3), {-1, 1, 0});
  expect(projection(3), {-1, 1, 0});
  expect(best_response(3), {-0.5, 0.5, 0});
  const auto expect_of_run = [&](const std::string& run, const Eigen::Vector3d& rate) {
    const Scenario scenario = scenario_of(
        R"("game": {"kind": "population", "payoffs": [[1, 1, 1], [3, 3, 3], [0, 0, 0]]}, "runs": [{"rule": )" +
        run + "}]");
    Vector found(3);
    scenario.dynamics<FieldDynamics>(scenario.runs()[0])->velocity(x, found);
    EXPECT_LT((found - rate).norm(), 1e-14) << run;
  };
  expect_of_run(R"("mutation", "mutation": 0.6)", {-0.6, 0.4, 0.2});
  expect_of_run(R"("bnn")", {-0.5, 0.5, 0});
  expect_of_run(fmt::format(R"("logit", "temperature": {})", 1 / std::log(2)),
                {2 / 11.0 - 0.5, 8 / 11.0 - 0.5, 1 / 11.0});
}

TEST(Protocols, TiedRepliesShareEvenly) {
  EXPECT_EQ(rate_of(best_response(1), {1, 0, 0}, {0, 0.3, 0.1 + 0.2}),
            Eigen::Vector3d(-1, 0.5, 0.5));
}

Vector after_rounds(int rounds, const std::string& rule) {
  const Json result = run_scenario(scenario_of(
      R"("game": {"kind": "population", "payoffs": [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]},
      "start": [[1, 0, 0]], "runs": [{"rule": ")" +
      rule + R"("}], "stop": {"steps": )" + std::to_string(rounds) + "}"));
  return vector_from(result["runs"][0]["state"][0]);
}

TEST(Rounds, FollowsTheRoundsWorkedOnPaper) {
  // Rock is answered by paper twice. Then paper and scissors tie, at 1/3 each.
  EXPECT_LT((after_rounds(3, "fictitious-play") - Eigen::Vector3d(1, 2.5, 0.5) / 4).norm(), 1e-14);
  // Regrets go (0, 1, −1), then (−1, 1, 0), then (−2, 1, 1).
  EXPECT_LT((after_rounds(3, "regret-matching") - Eigen::Vector3d(0, 0.5, 0.5)).norm(), 1e-14);
}

}  // namespace
}  // namespace saddle
