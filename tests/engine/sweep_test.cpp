#include "engine/scenario/sweep.h"

#include "engine/jobs/job.h"
#include "tests/support.h"

namespace saddle {
namespace {

const std::string kFourPlayers = R"("game": {"kind": "smooth", "players": [
    {"variables": ["w"], "loss": "e/2*w^2 + w*x + w*y + w*z"}, {"variables": ["x"], "loss": "-w*x + e/2*x^2 + x*y + x*z"},
    {"variables": ["y"], "loss": "-w*y - x*y + e/2*y^2 + y*z"}, {"variables": ["z"], "loss": "-w*z - x*z - y*z + e/2*z^2"}]},
    "parameters": {"e": 0.01}, "runs": [{"rule": "sga"}, {"rule": "optimistic"}])";

Packet finished(const Scenario& scenario, const Json& spec, double goal = 0) {
  const auto job = make_job(scenario, spec);
  while (!job->work(goal, Deadline(0))) {
  }
  return job->report();
}

Json sweep_spec(const Scenario& scenario, int part, int parts) {
  return {
      {"job", "sweep"}, {"trial", "convergence"}, {"x", SweepAxis{"step", "", {0.1, 0.3}}.json()},
      {"points", 2},    {"cutoff", 400},          {"base", {{"runs", scenario.runs()}}},
      {"part", part},   {"parts", parts}};
}

TEST(Sweep, CountsThePapersStepsAndFindsTheLimits) {
  const Scenario scenario = scenario_of(kFourPlayers);
  const Packet packet = finished(scenario, sweep_spec(scenario, 0, 1));
  const Table cells = packet.table("cells");
  EXPECT_EQ(cells(0, 3), 45);
  EXPECT_EQ(cells(1, 3), 353);
  EXPECT_TRUE(std::isnan(cells(2, 3)));
  EXPECT_NEAR(packet.head["thresholds"][0]["value"], 0.293391, 1e-6);
  EXPECT_NEAR(packet.head["thresholds"][1]["value"], 0.239709, 1e-6);

  const Packet last_part = finished(scenario, sweep_spec(scenario, 1, 3));
  ASSERT_EQ(last_part.table("cells").rows(), 1);
  EXPECT_TRUE(std::equal(cells.row(1), cells.row(2), last_part.table("cells").row(0)));
}

TEST(Sweep, SetsAParameterOrEveryRunThatHasTheSetting) {
  const Scenario scenario = scenario_of(kFourPlayers);
  Json json = scenario.json();
  SweepAxis{"lambda"}.apply(json, 3);
  SweepAxis{"parameters.e"}.apply(json, 4);
  EXPECT_EQ(Scenario(json).runs()[0]["lambda"], 3);
  EXPECT_EQ(Scenario(json).parameters().at("e"), 4);
  EXPECT_EQ(sweep_axis(scenario, "y")->setting, "lambda");
}

TEST(Returns, TheRosetteComesBackAtTheKnownTime) {
  const Scenario scenario = scenario_of(
      R"("game": {"kind": "quantum", "dims": [2, 2], "observable": "(II + XX + YY + ZZ)/2"},
         "start": [[0.5, 0, 0.3], [0, 0.6, 0.3]], "runs": [{"rule": "flow", "step": 0.05}])");
  const Json found =
      finished(scenario, {{"job", "next-return"}, {"focus", 0}, {"after", 0}, {"within", 0.02}})
          .head;
  EXPECT_NEAR(found["moment"], 103.85, 1e-9);
  EXPECT_NEAR(found["distance"], 0.011, 5e-4);
}

}  // namespace
}  // namespace saddle
