#include "engine/scenario/classical_edits.h"

#include "tests/engine/scenario/support.h"

namespace saddle {
namespace {

Scenario named_table() {
  return scenario_of(R"("game": {"kind": "matrix", "players": ["Ann", "Ben"],
      "payoffs": [[[1, 2], [3, "1/3"], [5, 6]], [[7, 8], [9, 10], [11, 12]]],
      "strategies": [["Up", "Mid", "Down"], ["Left", "Right"]]},
      "start": [[0.6, 0.2, 0.2], [0.9, 0.1]], "stop": {"steps": 77},
      "runs": [{"rule": "simultaneous", "noise": {"amplitude": 0.3}}])");
}

TEST(ClassicalEdits, GrowingKeepsPayoffsNamesStartsAndNoise) {
  const Edited after(named_table(), [](Edit& edit) { resize_table(edit, {4, 2}); });
  EXPECT_EQ(after.at("/game/payoffs/0"), R"([[1, 2], [3, "1/3"], [5, 6], [0, 0]])"_j);
  EXPECT_EQ(after.at("/game/strategies/0"), R"(["Up", "Mid", "Down", "D"])"_j);
  EXPECT_EQ(after.at("/game/players"), R"(["Ann", "Ben"])"_j);
  EXPECT_EQ(after.at("/start"), "[[0.54, 0.18, 0.18, 0.1], [0.9, 0.1]]"_j);
  EXPECT_EQ(after.at("/runs"), named_table().json()["runs"]);
  EXPECT_EQ(after.at("/stop/steps"), 77);
  EXPECT_EQ(after.remarks, Remarks());
  const Edited back(after, [](Edit& edit) { resize_table(edit, {3, 2}); });
  EXPECT_EQ(Json::diff(named_table().json(), back.json()), Json::array());
}

TEST(ClassicalEdits, AMiddleStrategyGoesAndIsNamed) {
  const Edited after(named_table(), [](Edit& edit) { remove_strategy(edit, 0, 1); });
  EXPECT_EQ(after.at("/game/payoffs"), "[[[1, 2], [5, 6]], [[7, 8], [11, 12]]]"_j);
  EXPECT_EQ(after.at("/start/0"), "[0.75, 0.25]"_j);
  EXPECT_EQ(after.remarks, Remarks{"The payoffs of Mid were removed."});
}

TEST(ClassicalEdits, AMiddlePlayerGoesAndTheThirdMovesUp) {
  const Edited three(named_table(), [](Edit& edit) { resize_table(edit, {3, 2, 2}); });
  const Edited named(three, [](Edit& edit) {
    set_strategy_name(edit, 2, 1, "Out");
    set_payoff(edit, 2, {2, 0, 1}, 42);
  });
  const Edited after(named, [](Edit& edit) { remove_table_player(edit, 1); });
  EXPECT_EQ(after.at("/game/payoffs"), "[[[1, 1], [3, 3], [5, 5]], [[0, 0], [0, 0], [0, 42]]]"_j);
  EXPECT_EQ(after.at("/game/strategies/1/1"), "Out");
  EXPECT_EQ(after.at("/start/1"), three.at("/start/2"));
  EXPECT_TRUE(mentions(after.remarks.back(), "Ben played Left"));
}

TEST(ClassicalEdits, APopulationIsItsSymmetricGame) {
  const Scenario before = scenario_of(
      R"("game": {"kind": "population", "payoffs": [[1, 2], [3, 4]]}, "start": [[0.7, 0.3]])");
  const Edited two(before, [](Edit& edit) { resize_table(edit, {2, 2}); });
  EXPECT_EQ(two.at("/game/payoffs"), "[[[1, 2], [3, 4]], [[1, 3], [2, 4]]]"_j);
  EXPECT_EQ(two.at("/start"), "[[0.7, 0.3], [0.7, 0.3]]"_j);
  EXPECT_EQ(Edited(two, [](Edit& edit) { resize_table(edit, {2}); }).json(), before.json());
}

}  // namespace
}  // namespace saddle
