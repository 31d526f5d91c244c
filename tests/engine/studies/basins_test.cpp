#include "engine/studies/basins.h"

#include "tests/engine/studies/support.h"

namespace saddle {
namespace {

/// In a pure coordination game each corner attracts an equal share.
void expect_equal_basins(const std::string& keys, Index corners) {
  const Scenario scenario = scenario_of(keys);
  const auto basins = finished<Basins>(scenario, {scenario.runs()[0].json}).basins;
  ASSERT_EQ(basins.size(), corners);
  Vector ends = Vector::Zero(corners);
  for (const Basins::Basin& basin : basins) {
    EXPECT_NEAR(basin.share, 1.0 / corners, 0.005);
    ends += basin.end;
  }
  EXPECT_EQ(ends, Vector::Ones(corners));
}

TEST(Basins, HaveTheSharesThatSymmetryGivesThem) {
  expect_equal_basins(
      R"("game": {"kind": "population", "payoffs": [[1, 0, 0], [0, 1, 0], [0, 0, 1]]})", 3);
}

TEST(Basins, AreEqualHoweverSmallTheStep) {
  expect_equal_basins(R"("game": {"kind": "population", "payoffs": [[1, 0], [0, 1]]},
      "runs": [{"rule": "simultaneous", "step": 1e-5}])",
                      2);
}

}  // namespace
}  // namespace saddle
