#include "engine/studies/returns.h"

#include "tests/engine/studies/support.h"

namespace saddle {
namespace {

TEST(Returns, TheRosetteComesBackAtTheKnownTime) {
  const Scenario scenario = scenario_of(
      R"("game": {"kind": "quantum", "dims": [2, 2], "observable": "(II + XX + YY + ZZ)/2"},
         "start": [[0.5, 0, 0.3], [0, 0.6, 0.3]], "runs": [{"rule": "flow", "step": 0.05}])");
  const auto found = finished<NextReturn>(scenario, {.run = 0, .after = 0, .within = 0.02}).nearest;
  ASSERT_TRUE(found);
  EXPECT_NEAR(found->moment, 103.85, 1e-9);
  EXPECT_NEAR(found->distance, 0.011, 5e-4);
}

}  // namespace
}  // namespace saddle
