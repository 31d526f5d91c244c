#include "engine/formats/typed_cells.h"

#include "engine/formats/quantum_text.h"
#include "tests/engine/scenario/support.h"

namespace saddle {
namespace {

Edited with_payoff_typed(const std::string& game, const PayoffTable::Profile& at,
                         const std::string& text, bool zero_sum = false) {
  return {scenario_of(R"("game": )" + game),
          [&](Edit& edit) { type_payoff(edit, 0, at, zero_sum, text); }};
}

const std::string kTwoTables =
    R"({"kind": "matrix", "payoffs": [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]})";
const std::string kOneTable = R"({"kind": "population", "payoffs": [[1, 2], [3, 4]]})";

TEST(TypedCells, ABlockFillsTheTableFromItsCellAndGrowsIt) {
  EXPECT_EQ(with_payoff_typed(kTwoTables, {1, 1}, "10\t20\n30\t40\n").at("/game/payoffs"),
            "[[[1, 2, 0], [3, 10, 20], [0, 30, 40]], [[5, 6, 0], [7, 8, 0], [0, 0, 0]]]"_j);
  EXPECT_EQ(with_payoff_typed(kOneTable, {0, 0}, "7\t8\t9").at("/game/payoffs"),
            "[[7, 8, 9], [3, 4, 0], [0, 0, 0]]"_j);
}

TEST(TypedCells, PairsLabelsAndNamesAllArrive) {
  const Edited after =
      with_payoff_typed(kTwoTables, {0, 0}, "\tL\tC\tR\nU\t(1, -1)\t(k, 2)\t(0, 3)");
  EXPECT_EQ(after.at("/game/payoffs"), R"([[[1, "k", 0], [3, 4, 0]], [[-1, 2, 3], [7, 8, 0]]])"_j);
  EXPECT_EQ(after.at("/game/strategies"), R"([["U", "B"], ["L", "C", "R"]])"_j);
  EXPECT_EQ(after.remarks, Remarks{"k is now a slider."});
}

TEST(TypedCells, AZeroSumGameStaysSo) {
  EXPECT_EQ(with_payoff_typed(kTwoTables, {0, 0}, "[1 -2; 0 1/3]", true).at("/game/payoffs/1"),
            R"([[-1, 2], [0, "-1/3"]])"_j);
}

TEST(TypedCells, ASlipIsNoBlock) {
  for (const char* slip : {"2,5", "1 000", "", "k"})
    EXPECT_NE(refusal_of([&] { with_payoff_typed(kOneTable, {0, 0}, slip); }), "") << slip;
}

TEST(TypedCells, AnEntryBringsItsConjugate) {
  const Scenario before = scenario_of(R"("game": )" + kOneTable);
  Edit edit(before);
  const Json matrix = R"({"re": [[1, 0], [0, 2]]})"_j;
  EXPECT_EQ(with_entry_typed(edit, matrix, 0, 1, "3 - 0.5i"),
            R"({"re": [[1, 3], [3, 2]], "im": [[0, -0.5], [0.5, 0]]})"_j);
  EXPECT_EQ(with_entry_typed(edit, matrix, 0, 0, "1\t2\n3\t4"), R"({"re": [[1, 2], [3, 4]]})"_j);
  EXPECT_TRUE(mentions(refusal_of([&] { with_entry_typed(edit, matrix, 1, 0, "1\t2\n3\t4"); }),
                       "does not fit"));
}

TEST(TypedCells, AQubitTakesABlochVectorWhateverItHadBefore) {
  const Scenario before = scenario_of(
      R"("game": {"kind": "quantum", "dims": [2, 3], "observable": {"random": "generic"}},
      "start": [{"re": [[0.5, 0], [0, 0.5]]}, "random"])");
  const auto typed = [&](int player, const char* text) {
    return Edited(before, [&](Edit& edit) { type_state(edit, player, text); }).at("/start")[player];
  };
  EXPECT_EQ(typed(0, "0.1, 0, 0.5"), "[0.1, 0, 0.5]"_j);
  EXPECT_EQ(typed(0, "[0.1 0 0.5]"), "[0.1, 0, 0.5]"_j);
  EXPECT_EQ(typed(0, "[0.7 0; 0 0.3]"), R"({"re": [[0.7, 0], [0, 0.3]]})"_j);
  EXPECT_EQ(typed(0, "Random"), "random");
  EXPECT_TRUE(mentions(refusal_of([&] { typed(1, "0.1, 0, 0.5"); }), "3 × 3 density matrix"));
}

}  // namespace
}  // namespace saddle
