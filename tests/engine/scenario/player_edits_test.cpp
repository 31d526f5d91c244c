#include "engine/scenario/player_edits.h"

#include "engine/scenario/run_edits.h"
#include "engine/scenario/sweep_axis.h"
#include "tests/support.h"

namespace saddle {
namespace {

const std::string kUnequal =
    R"("game": {"kind": "matrix", "payoffs": [[[1, 0, 2], [0, 1, 2]], [[0, 1, 0], [1, 0, 0]]]},
    "start": [["1/4", "3/4"], [0.2, 0.3, 0.5]],
    "runs": [{"rule": "optimistic", "regularizer": "tsallis", "players": [{"rule": "sga", "lambda": 2}, {"rate": 3}]}])";

TEST(PlayerEdits, KeepWhatStillAppliesAndSayWhatGoes) {
  const Scenario scenario = scenario_of(kUnequal);
  Edit own(scenario);
  set_player_setting(own, 0, 0, "rule", "consensus");
  EXPECT_EQ(Scenario(own.json).runs()[0].json["players"],
            parse_json(R"([{"rule": "consensus"}, {"rate": 3}])"));

  Edit flow(scenario);
  set_rule(flow, 0, "flow");
  EXPECT_EQ(Scenario(flow.json).runs()[0].json["players"], parse_json(R"([{}, {"rate": 3}])"));
  EXPECT_EQ(flow.remarks.size(), 1);

  Edit in_turn(scenario);
  set_rule(in_turn, 0, "alternating");
  EXPECT_EQ(Scenario(in_turn.json).runs()[0].json["players"], parse_json(R"([{}, {"rate": 3}])"));

  Edit rounds(scenario);
  set_rule(rounds, 0, "fictitious-play");
  EXPECT_TRUE(Scenario(rounds.json).runs()[0].players.empty());
  EXPECT_EQ(rounds.remarks.size(), 2);
}

TEST(PlayerEdits, SettingsAtTheirDefaultsAreNotSaved) {
  const Scenario scenario = scenario_of(kUnequal);
  const RunSpec run = scenario.run_from(parse_json(
      R"({"rule": "flow", "regularizer": "entropy", "exploration": 0, "players": [{"rate": 1}, {}]})"));
  EXPECT_EQ(run.json, scenario.run_from(parse_json(R"({"rule": "flow"})")).json);
  EXPECT_TRUE(run.is_plain_flow());
}

TEST(PlayerEdits, EveryChoiceOfASweepCanBeSetAndReadBack) {
  const Scenario scenario = scenario_of(kUnequal);
  std::string settings;
  for (const SweepAxis& axis : sweep_choices(scenario, 0)) {
    settings += axis.setting + " ";
    Edit edit(scenario);
    choose_swept_value(edit, axis, 0, 0.4);
    Json base = sweep_base(scenario, {0});
    blank_swept_value(base, scenario, axis);
    set_swept_value(base, axis, 0.4);
    EXPECT_EQ(present_value(axis, Scenario(edit.json), 0), 0.4) << axis.setting;
    EXPECT_EQ(scenario.with(base).runs()[0].json, Scenario(edit.json).runs()[0].json);
    EXPECT_EQ(scenario.with(base).start(), Scenario(edit.json).start());
  }
  EXPECT_EQ(settings,
            "step q players.0.lambda players.1.rate decay start.0.0 start.1.0 start.1.1 "
            "exploration players.0.rate ");
}

}  // namespace
}  // namespace saddle
