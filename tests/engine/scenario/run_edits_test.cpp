#include "engine/scenario/run_edits.h"

#include "tests/engine/scenario/support.h"

namespace saddle {
namespace {

const std::string kDuel = R"("game": {"kind": "quantum", "dims": [2, 2], "observable": "XX + ZZ"})";
const std::string kTable = R"("game": {"kind": "population", "payoffs": [[0, 1], [2, 0]]})";

TEST(RunEdits, ANewGameStartsOffCentreAndKeepsTheRunsThatFit) {
  Json json =
      scenario_of(kTable + R"(, "runs": [{"rule": "smith"}, {"rule": "optimistic", "step": 0.3}])")
          .json();
  const Remarks remarks = replace_game(json, scenario_of(kDuel).json()["game"]);
  const Scenario scenario(json);
  EXPECT_NEAR(vector_from(json["start"][0]).norm(), 0.6, 0.01);
  ASSERT_EQ(scenario.runs().size(), 1);
  EXPECT_EQ(scenario.runs()[0].step.size, 0.3);
  ASSERT_EQ(remarks.size(), 1);
  EXPECT_TRUE(mentions(remarks[0], "Smith"));
}

TEST(RunEdits, AnotherRuleKeepsTheSharedSettingsAndHasItsOwnDefaults) {
  const Scenario before =
      scenario_of(kDuel + R"(, "runs": [{"rule": "sga", "lambda": 3, "step": 0.3}])");
  Edit edit(before);
  set_rule(edit, 0, "sga");
  EXPECT_EQ(edit.json["runs"][0]["lambda"], 3);
  set_rule(edit, 0, "consensus");
  set_rule(edit, 0, "sga");
  EXPECT_EQ(Scenario(edit.json).runs()[0].json["lambda"], 1);
  EXPECT_EQ(Scenario(edit.json).runs()[0].step.size, 0.3);
}

TEST(RunEdits, DecayTurnsAStopInTimeIntoOneInSteps) {
  const Edited after(
      scenario_of(kTable + R"(, "runs": [{"rule": "simultaneous"}], "stop": {"time": 20})"),
      [](Edit& edit) { set_run_setting(edit, 0, "decay", 0.5); });
  EXPECT_EQ(after.at("/stop"), R"({"steps": 200})"_j);
  EXPECT_EQ(after.remarks.size(), 1);
}

TEST(RunEdits, AlgorithmOneKeepsTheStop) {
  const Edited after(scenario_of(kDuel + R"(, "stop": {"time": 20})"),
                     [](Edit& edit) { set_rule(edit, 0, "algorithm-1"); });
  EXPECT_EQ(after.at("/stop"), R"({"time": 20})"_j);
}

TEST(RunEdits, AParameterInUseIsNotRemoved) {
  const Scenario before = scenario_of(
      R"("game": {"kind": "population", "payoffs": [[0, "k"], [2, 0]]}, "parameters": {"k": 1, "m": 2})");
  EXPECT_EQ(refusal_of([&] { Edited(before, [](Edit& edit) { remove_parameter(edit, "k"); }); }),
            "Payoff at A, B uses k, so k cannot be removed.");
  EXPECT_EQ(Edited(before, [](Edit& edit) { remove_parameter(edit, "m"); }).at("/parameters"),
            R"({"k": 1})"_j);
}

}  // namespace
}  // namespace saddle
