#include "engine/scenario/quantum_edits.h"

#include "tests/engine/scenario/support.h"

namespace saddle {
namespace {

Scenario duel_of(const std::string& observable) {
  return scenario_of(R"("game": {"kind": "quantum", "dims": [2, 2], "observable": )" + observable +
                     R"(}, "start": [[0.1, 0.2, 0.3], [0.5, 0, -0.4]])");
}

Edited in_form(const Scenario& before, ObservableForm form) {
  return {before, [=](Edit& edit) { set_observable_form(edit, 0, form); }};
}

Edited with_dimensions(const Scenario& before, const Dimensions& dimensions) {
  return {before, [&](Edit& edit) { resize_quantum_game(edit, dimensions, true); }};
}

double payoff_distance(const Scenario& a, const Scenario& b) {
  return (a.game().as<QuantumSpec>().tensors()->tensors[0] -
          b.game().as<QuantumSpec>().tensors()->tensors[0])
      .norm();
}

TEST(QuantumEdits, APauliSumBecomesItsOwnMatrix) {
  EXPECT_EQ(in_form(duel_of(R"("ZZ + 0.5*IY")"), ObservableForm::re).at("/game/observable"),
            R"({"re": [[1, 0, 0, 0], [0, -1, 0, 0], [0, 0, -1, 0], [0, 0, 0, 1]],
                "im": [[0, -0.5, 0, 0], [0.5, 0, 0, 0], [0, 0, 0, -0.5], [0, 0, 0.5, 0]]})"_j);
}

TEST(QuantumEdits, EveryFormThatCanHoldAPayoffKeepsIt) {
  using enum ObservableForm;
  for (const char* written : {R"("XX - 2*YZ + 0.3*IZ + 1")", R"({"random": "generic"})",
                              R"({"classical": [[3, 0], [5, 1]], "bases": ["X", "fourier"]})"}) {
    const Scenario before = duel_of(written);
    for (const ObservableForm first : {pauli, re, measurement}) {
      for (const ObservableForm second : {pauli, re, measurement}) {
        const Edited after = in_form(in_form(before, first), second);
        EXPECT_EQ(form_of(after.at("/game/observable")), second);
        EXPECT_LT(payoff_distance(before, after), 1e-9) << written;
        EXPECT_EQ(after.remarks, Remarks());
      }
    }
  }
}

TEST(QuantumEdits, ATableSaysWhatItCannotHold) {
  const Edited whole = in_form(duel_of(R"("2*XY + XI")"), ObservableForm::classical);
  EXPECT_LT(payoff_distance(whole, duel_of(R"("2*XY + XI")")), 1e-9);
  EXPECT_EQ(whole.remarks, Remarks());
  EXPECT_EQ(in_form(duel_of(R"("XX + ZZ")"), ObservableForm::classical).remarks.size(), 1);
}

TEST(QuantumEdits, ANewQubitKeepsTheSumAndTheOthersStart) {
  const Edited after = with_dimensions(duel_of(R"("XX + 0.7*YZ")"), {4, 2});
  EXPECT_EQ(after.at("/game/observable"), "IXX + 0.7*IYZ");
  EXPECT_EQ(after.at("/start/1"), "[0.5, 0, -0.4]"_j);
}

TEST(QuantumEdits, GoingBackToADimensionGivesTheSameGameAndBlochVector) {
  const Scenario before = duel_of(R"("XX + 0.7*YZ")");
  for (const Index n : {2, 3, 4, 5, 8}) {
    const Edited back = with_dimensions(with_dimensions(before, {n, 2}), {2, 2});
    EXPECT_LT(payoff_distance(before, back), 1e-12) << n;
    EXPECT_EQ(back.at("/start"), before.json()["start"]) << n;
  }
}

TEST(QuantumEdits, PlayersComeAndGoWithTheirOwnPayoffs) {
  const Edited three(duel_of(R"("XZ")"),
                     [](Edit& edit) { resize_quantum_game(edit, {2, 2, 2}, false); });
  EXPECT_EQ(three.at("/game/observables"), R"(["XZI", "-XZI", "0"])"_j);
  const Edited own(three, [](Edit& edit) { written_observable(edit, 2) = "YIX"; });
  const Edited after(own, [](Edit& edit) { remove_quantum_player(edit, 1); });
  EXPECT_EQ(after.at("/game/observables/1"), "YX");
  EXPECT_EQ(after.at("/start/1"), three.at("/start/2"));
  EXPECT_FALSE(after.remarks.empty());
}

}  // namespace
}  // namespace saddle
