#include "engine/scenario/smooth_edits.h"

#include "tests/engine/scenario/support.h"

namespace saddle {
namespace {

Scenario noisy_pair() {
  return scenario_of(
      R"json("game": {"kind": "smooth", "players": [{"variables": ["x"], "loss": "x*y + exp(x)"},
      {"variables": ["y"], "loss": "-x*y"}]}, "start": [[0.3], [0.4]],
      "runs": [{"rule": "simultaneous", "noise": {"amplitude": 0.2, "covariance": [[2, 1], [1, 3]]}}])json");
}

TEST(SmoothEdits, AVariableIsRenamedInEveryLoss) {
  const Edited after(noisy_pair(), [](Edit& edit) { set_variables(edit, 0, {"p"}); });
  EXPECT_EQ(after.at("/game/players/0/loss"), "p*y + exp(p)");
  EXPECT_EQ(after.at("/game/players/1/loss"), "-p*y");
  EXPECT_EQ(after.at("/start"), "[[0.3], [0.4]]"_j);
}

TEST(SmoothEdits, NewVariablesAndPlayersKeepTheStartAndTheNoise) {
  const Edited more(noisy_pair(), [](Edit& edit) { set_variables(edit, 0, {"u", "x"}); });
  EXPECT_EQ(more.at("/start"), "[[1, 0.3], [0.4]]"_j);
  EXPECT_EQ(more.at("/runs/0/noise/covariance"), "[[1, 0, 0], [0, 2, 1], [0, 1, 3]]"_j);
  const Edited third(noisy_pair(), add_smooth_player);
  EXPECT_EQ(third.at("/runs/0/noise/covariance"), "[[2, 1, 0], [1, 3, 0], [0, 0, 1]]"_j);
  EXPECT_EQ(third.at("/runs/0/noise/amplitude"), 0.2);
}

TEST(SmoothEdits, ARemovedPlayersVariableBecomesASlider) {
  const Edited after(noisy_pair(), [](Edit& edit) { remove_smooth_player(edit, 0); });
  EXPECT_EQ(after.at("/parameters"), R"({"x": 0.3})"_j);
  EXPECT_EQ(after.at("/start"), "[[0.4]]"_j);
  EXPECT_EQ(after.at("/runs/0/noise/covariance"), "[[3]]"_j);
  EXPECT_EQ(after.remarks.size(), 1);
}

}  // namespace
}  // namespace saddle
