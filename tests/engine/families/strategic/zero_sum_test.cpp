#include "tests/engine/families/support.h"

namespace saddle {
namespace {

/// By turns a generic game, one with a fully mixed equilibrium, and a classical one full of ties.
Json random_zero_sum_game(Random& random, int turn) {
  const Index m = 2 + random.below(6);
  const Index n = 2 + random.below(6);
  const Json ties{{"classical", random_payoffs(random, m, n, -1, 1)},
                  {"bases", Json::array({"random", "fourier"})}};
  const Json drawn{{"random", turn % 3 == 0 ? "generic" : "planted"}};
  return {{"kind", "quantum"}, {"dims", {m, n}}, {"observable", turn % 3 == 2 ? ties : drawn}};
}

// Sanitisers make this slow, so tests/module/quantum.spec.js tries many more games.
TEST(ZeroSum, AnyGameIsSolvedToATinyGap) {
  Random random(1, Purpose::game);
  for (int seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    const Json game = random_zero_sum_game(random, seed);
    const std::string seeded = fmt::format(R"("seed": {})", seed);
    const Json found = analysis_of(game, seeded);
    EXPECT_LT(found.at("gap").get<double>(), 1e-8);
    // The gap is measured afresh, by a run that starts there. A start is kept a millionth inside.
    const Json measures =
        measures_of(game, seeded + R"(, "start": )" + to_text(found.at("equilibrium")));
    EXPECT_LT(measures.at("gap").get<double>(), 1e-4);
    EXPECT_NEAR(measures.at("payoffs").at(0).get<double>(), found.at("value").get<double>(), 1e-4);
  }
}

// tests/module/matrix.spec.js does the same at the largest size, 100×100.
TEST(ZeroSum, AGameTooLargeToEnumerateGetsAPartialListAndItsValue) {
  Random random(3, Purpose::game);
  const Json table = random_payoffs(random, 20, 20, -10, 10);
  const Json found = analysis_of(zero_sum_game(table));
  EXPECT_EQ(found.at("complete"), false);
  const Vector rows = matrix_from(table) * vector_from(found.at("equilibrium").at(1));
  const Vector columns = matrix_from(table).transpose() * vector_from(found["equilibrium"][0]);
  EXPECT_NEAR(rows.maxCoeff(), found.at("value").get<double>(), 1e-8);
  EXPECT_NEAR(columns.minCoeff(), found.at("value").get<double>(), 1e-8);
}

TEST(ZeroSum, GreatestEntropySplitsTwinStrategiesEvenly) {
  // Alice's equilibria have x₁ + x₂ = x₃.
  const Json found = analysis_of(zero_sum_game(parse_json("[[1, -1], [1, -1], [-1, 1]]")));
  EXPECT_TRUE(all_near(found.at("equilibrium").at(0), {0.25, 0.25, 0.5}, 1e-8));
}

TEST(ZeroSum, GreatestEntropyIsAGibbsState) {
  // Alice's equilibria have −x₁ + 4x₂ + 20x₃ = 0, so log x is affine in (−1, 4, 20).
  const Json found = analysis_of(parse_json(R"({"kind": "quantum", "dims": [3, 2],
      "observable": {"classical": [[-1, 1], [4, -4], [20, -20]]}})"));
  const Matrix state = matrix_from(found.at("equilibrium").at(0).at("re"));
  EXPECT_NEAR(std::log(state(1, 1) / state(0, 0)) / 5, std::log(state(2, 2) / state(0, 0)) / 21,
              1e-7);
}

TEST(ZeroSum, GreatestEntropyStopsAtTheEdgeOfTheEquilibria) {
  // Bob's second column must not pay him: x₁ ≥ 3/4, which binds.
  const Json found = analysis_of(zero_sum_game(parse_json("[[0, 1], [0, -3]]")));
  EXPECT_TRUE(all_near(found.at("equilibrium").at(0), {0.75, 0.25}, 1e-7));
}

TEST(ZeroSum, GreatestEntropyDoesNotDependOnTheOrderOfTheBasis) {
  Random random(1, Purpose::game);
  const Vector u = random.normals(9);
  const Vector v = random.normals(9);
  std::vector<double> entropies;
  for (int turn = 0; turn < 3; ++turn) {
    const auto alice = random_order(random, 3);
    const auto bob = random_order(random, 3);
    const auto at = [&](Index k) { return 3 * alice[k / 3] + bob[k % 3]; };
    const Json rows = payoff_rows(
        9, 9, [&](Index i, Index j) { return u[at(i)] * u[at(j)] - v[at(i)] * v[at(j)]; });
    entropies.push_back(
        measures_of({{"kind", "quantum"}, {"dims", {3, 3}}, {"observable", {{"re", rows}}}}, "")
            .at("relativeEntropy"));
  }
  EXPECT_TRUE(all_near(entropies, std::vector(3, entropies[0]), 1e-5));
}

}  // namespace
}  // namespace saddle
