#include "engine/studies/cloud.h"

#include "tests/engine/studies/support.h"

namespace saddle {
namespace {

TEST(Clouds, TheFlowAndAlternationKeepTheVolumeAndMmwuInflatesIt) {
  for (const std::string dims : {"[2, 2]", "[2, 3]", "[3, 2]"}) {
    const Scenario scenario = scenario_of(R"("start": ["random", "random"],
        "game": {"kind": "quantum", "observable": {"random": "planted"}, "dims": )" +
                                          dims + "}");
    const auto [flow, alternating, mmwu] =
        finished<Clouds>(scenario, {0.3 / scenario.game().width()}, 100).clouds;
    EXPECT_NEAR(flow.volumes.back().y(), 1, 1e-3) << dims;
    EXPECT_NEAR(alternating.volumes.back().y(), 1, 1e-3) << dims;
    EXPECT_GT(mmwu.volumes.back().y(), 1.05) << dims;
  }
}

TEST(Clouds, AreDrawnInEntriesThatMove) {
  // Only the first qubits meet, and by X, so no diagonal score ever changes.
  const Scenario scenario = scenario_of(
      R"("game": {"kind": "quantum", "dims": [4, 2], "observable": "XIX"}, "start": ["random", "random"])");
  const auto [entries, clouds] = finished<Clouds>(scenario, {0.1}, 1);
  EXPECT_GE(entries[0], 4);
  EXPECT_GE(entries[1], 2);
  EXPECT_GT((clouds[2].points[0] - clouds[2].first_points[0]).cwiseAbs().minCoeff(), 1e-4);
}

}  // namespace
}  // namespace saddle
