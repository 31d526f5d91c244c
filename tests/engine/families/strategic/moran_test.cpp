#include "engine/families/strategic/analysis/moran_chain.h"
#include "engine/math/linear_solver.h"
#include "tests/support.h"

namespace saddle {
namespace {

MoranModel model_of(const Matrix& payoffs, const MoranSpec& spec) {
  return {spec,
          classical_tensors({payoffs.rows(), payoffs.rows()}, {payoffs.transpose().reshaped()})};
}

const Matrix kTitForTat{{3, 0, 3}, {5, 1, 1.2}, {3, 0.9, 3}};

TEST(Moran, HasTheKnownChancesOfFixation) {
  const Matrix hawks =
      fixation_chances(model_of(Matrix{{-0.5, 2}, {0, 0}}, {100, 1, Fitness::exponential, 0}));
  EXPECT_NEAR(hawks(0, 1), 0.864115574246, 1e-11);
  EXPECT_NEAR(hawks(1, 0) / 1.40390735389e-33, 1, 1e-10);
  const Matrix small =
      fixation_chances(model_of(Matrix{{2, 1}, {3, 0}}, {4, 1, Fitness::linear, 0}));
  EXPECT_LT((small - Matrix{{0.25, 5.0 / 31}, {27.0 / 62, 0.25}}).norm(), 1e-14);
  EXPECT_NEAR(fixation_chance(model_of(kTitForTat, {50, 0.1, Fitness::linear, 0}), 2, 1),
              0.0407170881064, 1e-12);
}

// With a constant ratio r of fitness the chance is (1 − 1/r)/(1 − 1/rᴺ).
TEST(Moran, FixationHoldsInLargePopulationsAndUnderStrongSelection) {
  for (const double beta : {1e-7, 0.01, 5.0, 1e4}) {
    const MoranModel model =
        model_of(Matrix{{1, 1}, {0, 0}}, {100'000, beta, Fitness::exponential, 0});
    EXPECT_NEAR(fixation_chance(model, 0, 1) / (std::expm1(-beta) / std::expm1(-1e5 * beta)), 1,
                1e-9);
    EXPECT_NEAR(fixation_chance(model, 1, 0),
                beta < 1 ? std::expm1(beta) / std::expm1(1e5 * beta) : 0, 1e-13)
        << beta;
  }
}

Matrix stationary_of(const MoranModel& model) {
  Matrix shares;
  find_stationary(model, shares).finish();
  return shares;
}

// The chain on pairs of counts, written out from the definition, and solved as a linear system.
TEST(Moran, TheStationaryDistributionSolvesTheChain) {
  constexpr int n = 6;
  const auto number = [](const Eigen::Vector3i& counts) { return counts[0] * (n + 1) + counts[1]; };
  Matrix flows = -Matrix::Identity((n + 1) * (n + 1), (n + 1) * (n + 1));
  for (int k = 0; k < flows.rows(); ++k) {
    const Eigen::Vector3i counts(k / (n + 1), k % (n + 1), n - k / (n + 1) - k % (n + 1));
    const Vector u = (kTitForTat * counts.cast<double>() - kTitForTat.diagonal()) / (n - 1);
    const Vector weights = counts.cast<double>().array() * (0.7 * u).array().exp();
    for (int move = 0; move < 9 && counts[2] >= 0; ++move) {
      if (counts[move % 3] == 0) continue;
      flows(number(counts + Eigen::Vector3i::Unit(move / 3) - Eigen::Vector3i::Unit(move % 3)),
            k) += (0.9 * weights[move / 3] / weights.sum() + 0.1 / 3) * counts[move % 3] / n;
    }
  }
  flows.row(0).setOnes();
  const Matrix both =
      LinearSolver(flows).solve(Vector::Unit(flows.rows(), 0)).reshaped(n + 1, n + 1);
  const Matrix shares = stationary_of(model_of(kTitForTat, {n, 0.7, Fitness::exponential, 0.1}));
  EXPECT_LT((shares.col(0) - both.colwise().sum().transpose()).norm(), 1e-12);
  EXPECT_LT((shares.col(1) - both.rowwise().sum()).norm(), 1e-12);
}

TEST(Moran, TwoPeaksSurviveAValleyTooDeepForADouble) {
  const Matrix shares =
      stationary_of(model_of(Matrix::Identity(2, 2), {5000, 4, Fitness::exponential, 0.01}));
  EXPECT_EQ(shares(2500, 0), 0);
  EXPECT_NEAR(shares.col(0).head(2500).sum(), 0.5, 1e-6);
}

TEST(Moran, ARunDoesNotDependOnWhereItPauses) {
  for (const char* keys :
       {R"("mutation": 0.01)", R"("fitness": "linear", "intensity": 0.2)", R"("intensity": 900)"}) {
    const Scenario scenario = scenario_of(fmt::format(
        R"("game": {{"kind": "population", "payoffs": [[3, 0, 3], [5, 1, 1.2], [3, 0.9, 3]]}},
           "runs": [{{"rule": "moran", "size": 40, {}}}])",
        keys));
    const auto dynamics = scenario.dynamics(scenario.runs()[0]);
    const auto observer = dynamics->observer({});
    std::array<Vector, 2> sums;
    const std::array processes{dynamics->process(observer->tally()),
                               dynamics->process(observer->tally())};
    for (Step step = 7; step <= 7000; step += 7) processes[0]->advance(step, 7);
    processes[1]->advance(7000, 7000);
    EXPECT_EQ(processes[0]->position(), processes[1]->position());
    EXPECT_EQ(processes[0]->tallied(sums[0]), processes[1]->tallied(sums[1]));
    EXPECT_EQ(sums[0], sums[1]) << keys;
  }
}

TEST(Moran, RefusesANegativeFitness) {
  EXPECT_TRUE(mentions(refusal_of([] {
                         scenario_of(
                             R"("game": {"kind": "population", "payoffs": [[0, -1], [1, 0]]},
      "runs": [{"rule": "moran", "fitness": "linear"}])");
                       }),
                       "runs[0]: a linear fitness 1 − β + βu is negative at the payoff -1: lower "
                       "the intensity to 0.5"));
}

}  // namespace
}  // namespace saddle
