#include "engine/rules/changes.h"

#include "engine/scenario/change_edits.h"
#include "engine/scenario/run_edits.h"
#include "engine/scenario/timeline.h"
#include "engine/simulation/result.h"
#include "tests/support.h"

namespace saddle {
namespace {

/// ξ = x, from x = 1.
Scenario bowl_under(const std::string& run, const std::string& stop) {
  return scenario_of(fmt::format(
      R"("game": {{"kind": "smooth", "players": [{{"variables": ["x"], "loss": "x^2/2"}}]}},
         "start": [[1]], "runs": [{{{}}}], "stop": {{{}}})",
      run, stop));
}

double bowl_after(const std::string& run, Step steps) {
  return run_scenario(
      bowl_under(run, fmt::format(R"("steps": {})", steps)))["runs"][0]["state"][0][0];
}

TEST(Changes, ApplyFromTheStateReached) {
  const std::string run =
      R"("rule": "simultaneous", "step": 0.5, "changes": [{"at": 2, "step": 0.1}])";
  EXPECT_EQ(bowl_after(run, 2), 0.25);
  EXPECT_DOUBLE_EQ(bowl_after(run, 4), 0.25 * 0.81);
  const Json timed = run_scenario(bowl_under(run, R"("time": 1.3)"))["runs"][0];
  EXPECT_EQ(timed["steps"], 5);
  EXPECT_NEAR(timed["time"].get<double>(), 1.3, 1e-15);
  EXPECT_NEAR(timed["measures"]["spectralRadius"].get<double>(), 0.9, 1e-12);
}

TEST(Changes, KeepTheMemoryOfWhatStaysInUse) {
  // m = 1, x = 0.9; then m = 0.5 + 0.9.
  EXPECT_DOUBLE_EQ(bowl_after(R"("rule": "simultaneous", "optimizer": "momentum", "momentum": 0.5,
      "changes": [{"at": 1, "rule": "sga", "step": 0.2}])",
                              2),
                   0.9 - 0.2 * 1.4);
  EXPECT_DOUBLE_EQ(bowl_after(R"("rule": "optimistic", "changes": [{"at": 1, "step": 0.2}])", 2),
                   0.9 - 0.2 * (2 * 0.9 - 1));
}

TEST(Changes, BeginANewRuleOrOptimiserAtItsFirstStep) {
  EXPECT_DOUBLE_EQ(
      bowl_after(R"("rule": "simultaneous", "changes": [{"at": 1, "rule": "optimistic"}])", 2),
      0.81);
  // Adam's first step has the length η.
  EXPECT_NEAR(
      bowl_after(R"("rule": "simultaneous", "changes": [{"at": 1, "optimizer": "adam"}])", 2), 0.8,
      1e-8);
}

TEST(Changes, ThatChangeNothingChangeNoBit) {
  const std::string run =
      R"("rule": "optimistic", "step": 1e-4, "optimizer": "adam", "noise": {"amplitude": 1})";
  EXPECT_EQ(bowl_after(run + R"(, "changes": [{"at": 10, "step": 1e-4}, {"at": 4000}])", 8000),
            bowl_after(run, 8000));
}

TEST(Changes, AreRefusedWithTheirPlace) {
  for (const auto& [run, message] : std::vector<std::pair<std::string, std::string>>{
           {R"("rule": "flow", "changes": [{"at": 1}])",
            R"(runs[0].changes: "flow" takes no steps)"},
           {R"("rule": "sga", "changes": [{"at": 1, "rule": "flow"}])",
            R"(runs[0].changes[0]: "flow" takes no steps)"},
           {R"("rule": "sga", "changes": [{"step": 1}])", R"(runs[0].changes[0]: it needs "at")"},
           {R"("rule": "sga", "changes": [{"at": 5}, {"at": 5}])",
            "changes[1].at: changes go in order"},
           {R"("rule": "sga", "changes": [{"at": 5, "step": -1}])", "runs[0].changes[0].step"},
           {R"("rule": "sga", "changes": [{"at": 5, "label": "a"}])", "belongs to the whole run"},
           {R"("rule": "sga", "changes": [{"at": 5}], "measure": ["lyapunov"])",
            "no one Lyapunov"}})
    EXPECT_TRUE(mentions(refusal_of([&] { bowl_under(run, R"("steps": 1)"); }), message));
}

TEST(ChangeEdits, WriteOnlyWhatDiffersAndUndoThemselves) {
  const Scenario first =
      bowl_under(R"("rule": "sga", "lambda": 2, "noise": {"amplitude": 1})", R"("steps": 9)");
  const auto edited = [](const Scenario& from, const std::function<void(Edit&)>& change) {
    Edit edit(from);
    edit_from(edit, 0, 5, change);
    return Scenario(edit.json);
  };
  const Scenario second = edited(first, [](Edit& edit) {
    set_rule(edit, 0, "consensus");
    set_noise(edit, 0, nullptr);
  });
  EXPECT_EQ(second.runs()[0].json["changes"],
            parse_json(R"([{"at": 5, "rule": "consensus", "gamma": 1.0, "noise": null}])"));
  EXPECT_EQ(past_in_common(first, second), 5);
  EXPECT_EQ(Scenario(second.json()).json(), second.json());
  const Scenario third =
      edited(second, [&](Edit& edit) { edit.json["runs"][0] = first.runs()[0].json; });
  EXPECT_EQ(third.json(), first.json());
}

TEST(ChangeEdits, AtTheStopRaiseIt) {
  const Scenario ended = bowl_under(R"("rule": "simultaneous", "step": 0.5)", R"("time": 2)");
  Edit edit(ended);
  edit_from(edit, 0, 4, [](Edit& then) { set_run_setting(then, 0, "step", 0.1); });
  EXPECT_EQ(Scenario(edit.json).stop()->amount, 4);
}

TEST(ChangeEdits, StepOnePlayerAlone) {
  Scenario scenario = scenario_of(R"("game": {"kind": "smooth", "players": [
      {"variables": ["x"], "loss": "x^2/2"}, {"variables": ["y"], "loss": "y^2/2"}]},
      "runs": [{"rule": "simultaneous", "step": 0.5}], "stop": {"steps": 5})");
  for (Step steps = 1; const int player : {0, 0, 1}) {
    Edit edit(scenario);
    step_alone(edit, 0, steps++, player);
    scenario = Scenario(edit.json);
  }
  EXPECT_EQ(scenario.runs()[0].json["changes"].size(), 3);
  EXPECT_EQ(run_scenario(scenario)["runs"][0]["state"], parse_json("[[0.0625], [0.125]]"));
}

}  // namespace
}  // namespace saddle
