#include "tests/engine/families/support.h"

namespace saddle {
namespace {

Json population_game(const Json& payoffs) { return {{"kind", "population"}, {"payoffs", payoffs}}; }

Json population_analysis(std::string_view payoffs) {
  return analysis_of(population_game(parse_json(payoffs)));
}

/// Whether the rest point with these shares is Nash, whether it is an ESS, and its stability.
Json rest_labels(const Json& analysis, const std::vector<std::string>& fractions) {
  for (const Json& rest : analysis.at("restPoints")) {
    if (rest.at("fractions") == Json(fractions))
      return {rest.at("nash"), rest.at("ess"), rest.at("stability")};
  }
  throw std::out_of_range("no rest point at " + to_text(fractions));
}

/// Every rest point and continuum with its labels, and with the strategies in this order.
std::vector<std::string> all_rest_labels(const Json& payoffs, const std::vector<Index>& order) {
  const Json analysis = analysis_of(population_game(payoffs));
  Json labels = Json::array();
  for (const Json& rest : analysis.at("restPoints")) {
    labels.push_back({in_order(rest.at("fractions"), order), rest.at("nash"), rest.at("ess"),
                      rest.at("stability")});
  }
  for (const Json& continuum : analysis.at("continua")) {
    Json corners = Json::array();
    for (const Json& corner : continuum.at("corners")) corners.push_back(in_order(corner, order));
    labels.push_back({as_set(corners), continuum.at("nash")});
  }
  return as_set(labels);
}

Json continuum_between(const Json& analysis, std::string_view corners) {
  for (const Json& continuum : analysis.at("continua")) {
    if (continuum.at("corners") == parse_json(corners)) return continuum;
  }
  throw std::out_of_range("no such continuum in " + to_text(analysis));
}

TEST(RestPoints, RestNashEssAndAttractingAreFourLabels) {
  const Json zeeman = analysis_of(gallery_game("zeeman"));
  EXPECT_EQ(zeeman.at("restPoints").size(), 6);
  EXPECT_EQ(rest_labels(zeeman, {"1/3", "1/3", "1/3"}), Json({true, false, "attracting"}));
  EXPECT_EQ(rest_labels(zeeman, {"1", "0", "0"}), Json({true, true, "attracting"}));
  EXPECT_EQ(rest_labels(zeeman, {"4/5", "0", "1/5"}), Json({true, false, "unstable"}));
  EXPECT_EQ(rest_labels(zeeman, {"0", "1", "0"}), Json({false, false, "unstable"}));
  const Json cycle = population_analysis("[[0, -1, 1], [1, 0, -1], [-1, 1, 0]]");
  EXPECT_EQ(rest_labels(cycle, {"1/3", "1/3", "1/3"}), Json({true, false, "neutral"}));
}

// The second condition of an ESS decides one way, and nothing decides the other.
TEST(RestPoints, ATieAtACornerGoesToTheSecondCondition) {
  EXPECT_EQ(rest_labels(population_analysis("[[1, 1], [1, 0]]"), {"1", "0"}),
            Json({true, true, "attracting"}));
  EXPECT_EQ(rest_labels(population_analysis("[[1, 0], [1, 1]]"), {"1", "0"}),
            Json({true, false, "undecided"}));
}

TEST(RestPoints, AnEssRepelsMixturesOfMutants) {
  const auto first_is_ess = [](std::string_view payoffs) -> bool {
    return rest_labels(population_analysis(payoffs), {"1", "0", "0"})[1];
  };
  // Each mutant alone is repelled, but the two together are not.
  EXPECT_FALSE(first_is_ess("[[1, 1, 1], [1, 0, 3], [1, 3, 0]]"));
  EXPECT_TRUE(first_is_ess("[[1, 1, 1], [1, 0, -3], [1, -3, 0]]"));
}

TEST(RestPoints, TheCentresEigenvaluesHaveTheKnownRealPart) {
  const Json found =
      analysis_of(gallery_game("rock-paper-scissors"), R"("parameters": {"w": 1, "l": 2.5})");
  const Json& eigenvalues = found.at("restPoints").back().at("eigenvalues");
  ASSERT_EQ(eigenvalues.size(), 2);
  // (l − w)/6
  for (const Json& value : eigenvalues) EXPECT_NEAR(value.at(0).get<double>(), 0.25, 1e-12);
}

TEST(RestPoints, ContinuaAreFoundWithTheirNashParts) {
  const Json edge = continuum_between(population_analysis("[[0, 0, 0], [0, 0, 0], [1, -3, 0]]"),
                                      "[[1, 0, 0], [0, 1, 0]]");
  EXPECT_TRUE(has_fields(edge, R"({"nash": "part", "nashCorners": [[0.75, 0.25, 0], [0, 1, 0]]})"));
  EXPECT_EQ(edge.size(), 3);
  const Json axis = continuum_between(analysis_of(gallery_game("four-cycle")),
                                      "[[0.5, 0, 0.5, 0], [0, 0.5, 0, 0.5]]");
  EXPECT_EQ(axis.at("nash"), "all");
  EXPECT_EQ(population_analysis("[[7, 7, 7], [7, 7, 7], [7, 7, 7]]").at("continua").size(), 1);
}

TEST(RestPoints, LabelsAreInvariantUnderShiftScaleAndRelabelling) {
  for (int seed = 0; seed < 150; ++seed) {
    Random random(seed, Purpose::game);
    const Index n = 2 + random.below(4);
    const Json table = random_payoffs(random, n, n, 0, seed % 2 == 1 ? 2 : 18);
    const auto order = random_order(random, n);
    const Json changed = payoff_rows(
        n, n, [&](Index i, Index j) { return to_text(table[order[i]][order[j]]) + "/10000 - 5"; });
    auto unmoved = order;
    std::ranges::sort(unmoved);
    EXPECT_EQ(all_rest_labels(changed, unmoved), all_rest_labels(table, order)) << "seed " << seed;
  }
}

}  // namespace
}  // namespace saddle
