#include "tests/engine/families/support.h"

namespace saddle {
namespace {

/// The values of exact shares, such as "2/7".
Vector exact_shares(const Json& fractions) {
  Vector shares(std::ssize(fractions));
  for (Index k = 0; k < shares.size(); ++k) {
    const std::string text = fractions[k];
    const std::size_t slash = text.find('/');
    shares[k] =
        std::stod(text) / (slash == std::string::npos ? 1 : std::stod(text.substr(slash + 1)));
  }
  return shares;
}

void expect_best_replies(const Json& a, const Json& b, const Json& equilibrium) {
  const Vector x = exact_shares(equilibrium.at(0));
  const Vector y = exact_shares(equilibrium.at(1));
  const Vector rows = matrix_from(a) * y;
  const Vector columns = matrix_from(b).transpose() * x;
  EXPECT_NEAR(rows.maxCoeff(), rows.dot(x), 1e-6);
  EXPECT_NEAR(columns.maxCoeff(), columns.dot(y), 1e-6);
}

/// Shifts and scales each player's payoffs, and shuffles their strategies.
void expect_invariant_equilibria(const Json& a, const Json& b, const Json& equilibria,
                                 Random& random) {
  const auto rows = random_order(random, std::ssize(a));
  const auto columns = random_order(random, std::ssize(a[0]));
  const auto changed = [&](const Json& table, const char* change) {
    return payoff_rows(std::ssize(rows), std::ssize(columns), [&](Index i, Index j) {
      return to_text(table[rows[i]][columns[j]]) + change;
    });
  };
  Json relabelled = Json::array();
  for (const Json& pair : equilibria)
    relabelled.push_back(Json::array({in_order(pair[0], rows), in_order(pair[1], columns)}));
  const Json game = bimatrix_game(changed(a, "*1/7 + -5.5"), changed(b, "*1000 + 1/3"));
  EXPECT_EQ(as_set(analysis_of(game).at("equilibria")), as_set(relabelled));
}

TEST(Equilibria, OfADegenerateGameComeInTheirComponents) {
  const Json found = analysis_of(bimatrix_game(parse_json("[[3, 3], [2, 5], [0, 6]]"),
                                               parse_json("[[3, 3], [2, 6], [3, 1]]")));
  EXPECT_TRUE(has_fields(found, R"({
      "equilibria": [[["1", "0", "0"], ["1", "0"]],
                     [["1", "0", "0"], ["2/3", "1/3"]],
                     [["0", "1/3", "2/3"], ["1/3", "2/3"]]],
      "components": [[0, 1], [2]], "complete": true, "exact": true})"));
}

TEST(Equilibria, CoordinationHasOneForEachSetOfStrategies) {
  const Json identity = payoff_rows(8, 8, [](Index i, Index j) { return i == j ? 1 : 0; });
  EXPECT_EQ(analysis_of(bimatrix_game(identity, identity)).at("equilibria").size(), 255);
}

TEST(Equilibria, DecimalsAndFormulasAreExactAndIrrationalsAreSaidToBeRounded) {
  const Json game =
      bimatrix_game(parse_json(R"([["0.1 + 0.2", 0], [0, "a^2"]])"),
                    parse_json(R"json([["-(0.1 + 0.2)", "-(0)"], ["-(0)", "-(a^2)"]])json"));
  EXPECT_TRUE(has_fields(analysis_of(game, R"("parameters": {"a": "1/3"})"), R"({
      "equilibria": [[["10/37", "27/37"], ["10/37", "27/37"]]],
      "exactValue": "3/37", "exact": true})"));
  EXPECT_EQ(analysis_of(game, R"json("parameters": {"a": "sqrt(2)"})json").at("exact"), false);
}

TEST(Equilibria, AreBestRepliesOddInNumberWithoutTiesAndInvariant) {
  for (int seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed, Purpose::game);
    const Index m = 1 + random.below(6);
    const Index n = 1 + random.below(6);
    const bool ties = seed % 2 == 1;
    const Json a = random_payoffs(random, m, n, 0, ties ? 2 : 999'999);
    const Json b = random_payoffs(random, m, n, 0, ties ? 2 : 999'999);
    const Json equilibria = analysis_of(bimatrix_game(a, b)).at("equilibria");
    for (const Json& equilibrium : equilibria) expect_best_replies(a, b, equilibrium);
    EXPECT_TRUE(ties ? !equilibria.empty() : equilibria.size() % 2 == 1) << equilibria.size();
    expect_invariant_equilibria(a, b, equilibria, random);
  }
}

TEST(Equilibria, ThreePlayersGetEveryPureOneAndMixedOnesNumerically) {
  const Json pennies = analysis_of(gallery_game("three-pennies"));
  EXPECT_EQ(pennies.at("pureEquilibria"), Json::array());
  EXPECT_TRUE(all_near(pennies.at("mixedEquilibria"), std::vector(6, 0.5), 1e-9));

  const Json agree = parse_json("[[[1, 0], [0, 0]], [[0, 0], [0, 4]]]");
  const Json unanimity = analysis_of({{"kind", "matrix"}, {"payoffs", {agree, agree, agree}}});
  EXPECT_EQ(unanimity.at("pureEquilibria").size(), 2);
  EXPECT_TRUE(all_near(unanimity.at("mixedEquilibria"),
                       {2.0 / 3, 1.0 / 3, 2.0 / 3, 1.0 / 3, 2.0 / 3, 1.0 / 3}, 1e-9));
}

}  // namespace
}  // namespace saddle
