#include "tests/engine/families/support.h"

namespace saddle {
namespace {

const Json kRockPaperScissors =
    parse_json(R"({"kind": "population", "payoffs": [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]})");

Json run_until(const std::string& rule, double time) {
  return result_of(
             kRockPaperScissors,
             fmt::format(
                 R"("start": [[0.5, 0.3, 0.2]], "runs": [{{"rule": "{}", "step": 1}}], "stop": {{"time": {}}})",
                 rule, time))
      .at("runs")
      .at(0);
}

// Hofbauer and Sorin (2006): in a zero-sum game the gap obeys ġ = −g. It starts at 0.5 − 0.2.
TEST(BestResponse, ClosesAZeroSumGapExponentially) {
  for (const double time : {3.0, 6.0})
    EXPECT_NEAR(
        run_until("best-response", time)["measures"]["gap"].get<double>() / (0.3 * std::exp(-time)),
        1, 1e-3);
}

// Inside the simplex ẋ = Ax, and A is antisymmetric.
TEST(Projection, KeepsItsDistanceFromTheCentre) {
  const Vector x = vector_from(run_until("projection", 200)["state"][0]);
  EXPECT_NEAR((x.array() - 1.0 / 3).matrix().norm(), std::sqrt(0.14 / 3), 1e-6);
}

// The players always miss each other and earn 0, where either fixed strategy would earn 1.2.
TEST(FictitiousPlay, IsMeasuredOnWhatWasPlayed) {
  const Json measures = measures_of(
      bimatrix_game(parse_json("[[2, 0], [0, 3]]"), parse_json("[[3, 0], [0, 2]]")),
      R"("start": [[1, 0], [0, 1]], "runs": [{"rule": "fictitious-play"}], "stop": {"steps": 1000})");
  EXPECT_TRUE(all_near(measures.at("regrets"), {1.2, 1.2}, 0.01));
}

}  // namespace
}  // namespace saddle
