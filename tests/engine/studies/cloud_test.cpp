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

}  // namespace
}  // namespace saddle
