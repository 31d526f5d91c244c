#include "engine/studies/chaos.h"
#include "engine/studies/finite_population.h"
#include "engine/studies/paths.h"
#include "engine/studies/rest_curves.h"
#include "engine/studies/section.h"
#include "tests/engine/studies/support.h"

namespace saddle {
namespace {

// Stag's share is at rest where T = (3x − 2)/log(x/(1 − x)), which is greatest at the fold.
TEST(RestCurves, FollowTheQuantalResponsesRoundAFold) {
  const Scenario scenario =
      scenario_of(R"("game": {"kind": "population", "payoffs": [[4, 0], [3, 2]]})");
  const auto arcs =
      finished<RestCurves>(scenario, {scenario.runs()[0].json, {"exploration", {0.1, 1}}}).arcs;
  const auto temperature = [](double x) { return (3 * x - 2) / std::log(x / (1 - x)); };
  double fold = 0;
  for (int k = 700; k < 1000; ++k) fold = std::max(fold, temperature(k / 1000.0));
  std::map<int, Interval> reaches;
  for (const RestCurves::Arc& arc : arcs) {
    for (const Eigen::Vector2f& point : arc.points) {
      if (point.y() < 0.999) {
        EXPECT_NEAR(point.x(), temperature(point.y()), 1e-4);
      }
      const int branch = point.y() < 0.5 ? 0 : arc.stability == Stability::unstable ? 1 : 2;
      Interval& reach = reaches.try_emplace(branch, 1, 0).first->second;
      reach = {std::min<double>(reach.low, point.x()), std::max<double>(reach.high, point.x())};
    }
  }
  for (const int branch : {0, 1, 2}) {
    EXPECT_LT(reaches.at(branch).low, 0.1);
    EXPECT_NEAR(reaches.at(branch).high, branch == 0 ? 1 : fold, branch == 0 ? 0.02 : 1e-3);
  }
}

// The flow is x = cos t, y = sin t, z = exp(−t/10), and rises through x + y = 0 at t = 7π/4 + 2πk.
TEST(PoincareSection, FindsWhereTheOrbitRisesThroughThePlane) {
  const Scenario scenario = scenario_of(R"("game": {"kind": "smooth", "players": [
      {"variables": ["x"], "loss": "x*y"}, {"variables": ["y", "z"], "loss": "z^2/20 - x*y"}]},
      "start": [[1], [0, 1]])");
  const Curve points =
      finished<PoincareSection>(scenario, {scenario.runs()[0].json, {}, "y = -x", {0, 2}, 5})
          .points;
  ASSERT_EQ(points.size(), 5);
  for (int k = 0; k < 5; ++k) {
    EXPECT_NEAR(points[k].x(), std::sqrt(0.5), 1e-4);
    EXPECT_NEAR(points[k].y(), std::exp(-(1.75 + 2 * k) * std::numbers::pi / 10), 1e-4);
  }
  for (const auto& [plane, words] :
       {std::pair{"1 = 2", "must use a coordinate"}, {"x = k", "\"k\""}})
    EXPECT_TRUE(mentions(refusal_of([&] {
                           finished<PoincareSection>(
                               scenario, {scenario.runs()[0].json, {}, plane, {0, 2}, 5});
                         }),
                         words));
}

// Descent on k·x²/2 multiplies x by 1 − ηk in each step.
TEST(LyapunovSweep, GivesEachCellItsExponent) {
  const Scenario scenario = scenario_of(
      R"("game": {"kind": "smooth", "players": [{"variables": ["x"], "loss": "k*x^2/2"}]},
      "parameters": {"k": 1}, "runs": [{"rule": "simultaneous"}])");
  const SweepRequest request{sweep_base(scenario, {0}),          1, {"step", {0.1, 0.3}},
                             SweepAxis{"parameters.k", {-1, 9}}, 3, 40};
  const auto cells = finished<LyapunovSweep>(scenario, request).cells;
  ASSERT_EQ(cells.size(), 9);
  for (const auto& cell : cells) {
    const double eta = request.x.cell(cell.i, 3);
    EXPECT_NEAR(cell.outcome.exponent,
                std::log(std::abs(1 - eta * request.y->cell(cell.j, 3))) / eta, 1e-4);
  }
}

// Its orbits are periodic, so neighbours part in proportion to t: by about 2 in the second half.
TEST(LyapunovSweep, FindsNoChaosInMatchingPennies) {
  const Scenario scenario = scenario_of(
      R"("game": {"kind": "matrix", "payoffs": [[[1, -1], [-1, 1]], [[-1, 1], [1, -1]]]},
      "start": [[0.02, 0.98], [0.02, 0.98]])");
  const SweepRequest request{sweep_base(scenario, {0}),
                             1,
                             {"start.0.0", {0.02, 0.98}, false, "", true, true},
                             {},
                             2,
                             1000};
  const auto cells = finished<LyapunovSweep>(scenario, request).cells;
  ASSERT_EQ(cells.size(), 2);
  for (const auto& cell : cells) {
    EXPECT_LT(std::abs(cell.outcome.exponent) * 125, 1.5);
    EXPECT_FALSE(cell.outcome.is_clear);
  }
}

// At rest x is normal, with the variance η²/(1 − (1 − η)²), and 80% lies within 1.2816 deviations.
TEST(Paths, HaveTheMedianAndTheBandOfTheirDistribution) {
  const Scenario scenario =
      scenario_of(R"("game": {"kind": "smooth", "players": [{"variables": ["x"], "loss": "x^2/2"}]},
      "runs": [{"rule": "simultaneous", "step": 0.5, "noise": {"amplitude": 1}}], "stop": {"steps": 15})");
  const Spread spread = finished<Paths>(scenario, {0, 2000}, 15).samples.back().coordinate;
  const double deviation = std::sqrt(1.0 / 3);
  // Each is within four of its standard errors.
  EXPECT_NEAR(spread.median, 0, 0.112 * deviation);
  EXPECT_NEAR(spread.low, -1.2816 * deviation, 0.153 * deviation);
  EXPECT_NEAR(spread.high, 1.2816 * deviation, 0.153 * deviation);
}

Scenario random_population(Random& random) {
  const Matrix payoffs = Matrix::NullaryExpr(3, 3, [&] { return random.uniform(); });
  return scenario_of(
      fmt::format(R"("game": {{"kind": "population", "payoffs": {}}})", to_text(to_rows(payoffs))));
}

TEST(Fixation, TrialsAgreeWithTheExactChancesWithinTheirSamplingError) {
  Random random(3, Purpose::search);
  for (const Fitness fitness : {Fitness::exponential, Fitness::linear}) {
    const auto pairs =
        finished<Fixation>(random_population(random), {{6, 1, fitness, 0}, 2000}).pairs;
    ASSERT_EQ(pairs.size(), 6);
    for (const Fixation::Pair& pair : pairs) {
      EXPECT_EQ(pair.trials, 2000);
      EXPECT_NEAR(pair.takeovers / pair.trials, pair.exact,
                  4 * std::sqrt(pair.exact * (1 - pair.exact) / pair.trials));
    }
  }
}

TEST(Stationary, OnePathSpendsItsTimeAsTheExactDistributionSays) {
  Random random(4, Purpose::search);
  const auto found =
      finished<Stationary>(random_population(random), {{8, 2, Fitness::exponential, 0.2}, 200});
  EXPECT_LT((found.simulated - found.exact).cwiseAbs().maxCoeff(), 0.02);
  EXPECT_GT((found.exact.col(0) - found.exact.col(1)).cwiseAbs().maxCoeff(), 0.02);
}

}  // namespace
}  // namespace saddle
