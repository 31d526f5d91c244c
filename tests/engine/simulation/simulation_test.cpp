#include "engine/simulation/simulation.h"

#include "engine/base/csv.h"
#include "engine/simulation/result.h"
#include "tests/support.h"

namespace saddle {
namespace {

const std::string kCycle =
    R"("game": {"kind": "population", "payoffs": [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]}, "start": [[0.5, 0.3, 0.2]])";

TEST(Simulation, ScrubbingAndSlicingChangeNoBit) {
  const Scenario scenario = scenario_of(
      R"("game": {"kind": "smooth", "players": [{"variables": ["x"], "loss": "x*y"}, {"variables": ["y"], "loss": "y^4 - x*y"}]},
      "runs": [{"rule": "flow", "step": 0.001}, {"rule": "optimistic", "optimizer": "adam", "decay": 0.3, "noise": {"amplitude": 0.1}}], "stop": {"steps": 9500})");
  for (const Index run : {0, 1}) {
    Simulation straight(scenario, run, {}, false);
    straight.move_to(9500, Deadline());
    Simulation scrubbed(scenario, run, {}, true);
    for (const Step goal : {700, 12, 9800, 9500}) {
      while (!scrubbed.move_to(goal, Deadline(0))) {
      }
    }
    EXPECT_EQ(scrubbed.result(), straight.result());
    EXPECT_EQ(series_csv(std::array{scrubbed.series()}), series_csv(std::array{straight.series()}));
    const Table line = scrubbed.trail().line;
    EXPECT_EQ(line(0, 0), 0);
    EXPECT_EQ(line(line.rows() - 8192, 0), 9500 - 8191);
  }
}

TEST(Simulation, AFlowEndsExactlyAtItsStopWhateverItsInterval) {
  const Json runs = run_scenario(scenario_of(
      kCycle + R"(, "runs": [{"rule": "flow", "step": 0.7}, {"rule": "flow", "step": 0.1},
      {"rule": "simultaneous", "step": 0.3}], "stop": {"time": 3})"))["runs"];
  EXPECT_EQ(runs[0]["time"], 3);
  EXPECT_EQ(runs[0]["steps"], 5);
  EXPECT_EQ(runs[0]["state"], runs[1]["state"]);
  EXPECT_EQ(runs[0]["measures"], runs[1]["measures"]);
  EXPECT_EQ(runs[2]["steps"], 10);
}

TEST(Simulation, AShareOfZeroStaysZero) {
  const Json runs = run_scenario(scenario_of(
      R"("game": {"kind": "population", "payoffs": [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]}, "start": [[0.5, 0, 0.5]],
      "runs": [{"rule": "flow"}, {"rule": "sga"}, {"rule": "consensus", "optimizer": "adam"}], "stop": {"steps": 30})"))
      ["runs"];
  for (const Json& run : runs) {
    EXPECT_EQ(run["status"], "finished");
    EXPECT_EQ(run["state"][0][1], 0);
    EXPECT_GT(run["state"][0][0], 0.5);
    EXPECT_FALSE(run["measures"].contains("relativeEntropy"));
  }
}

TEST(Simulation, ADivergedRunKeepsItsLastFiniteStateAndTheOthersGoOn) {
  const Json runs = run_scenario(
      scenario_of(R"("game": {"kind": "smooth", "players": [{"variables": ["x"], "loss": "x^2/2"}]},
      "runs": [{"rule": "simultaneous", "step": 1000001}, {"rule": "simultaneous"}], "stop": {"steps": 50})"))
      ["runs"];
  EXPECT_EQ(runs[0]["status"], "diverged");
  EXPECT_EQ(runs[0]["steps"], 25);
  EXPECT_NEAR(runs[0]["state"][0][0].get<double>() / -1e150, 1, 1e-12);
  EXPECT_EQ(runs[1]["status"], "finished");
}

TEST(Recording, ARunOfAnyLengthHasFewSamples) {
  const Schedule schedule{1, 512};
  int count = 0;
  for (Step step = 0; step < 1'000'000'000; step = schedule.next_after(step)) ++count;
  EXPECT_LT(count, 12'000);
  EXPECT_EQ(schedule.next_after(1000), 1001);
  EXPECT_LE(schedule.next_after(1024), 1027);
}

TEST(Recording, SamplesFallOnEveryPhaseOfAShortCycle) {
  const Schedule schedule{1, 512};
  for (const Step period : {2, 3, 4, 8}) {
    Eigen::ArrayXd phases = Eigen::ArrayXd::Zero(period);
    for (Step step = 1 << 20; step < 1 << 22; step = schedule.next_after(step))
      ++phases[step % period];
    EXPECT_GT(phases.minCoeff(), 0.7 * phases.mean()) << period;
  }
}

const std::string kTwoCycle =
    R"("game": {"kind": "population", "payoffs": [[-1, 2], [0, 1]]}, "start": [[0.3, 0.7]],
    "runs": [{"rule": "simultaneous", "step": 5}], "stop": {"steps": 9000})";

TEST(Recording, EachSampleOfATwoCycleHoldsBothItsPointsInItsRange) {
  const Scenario scenario = scenario_of(kTwoCycle);
  Simulation simulation(scenario, 0, {}, true);
  simulation.move_to(9000, Deadline());
  const Table series = simulation.frame().series;
  Interval seen{1, 0};
  for (Index row = series.rows() - 5; row < series.rows(); ++row) {
    const Interval range = series.range(row, series.column("share.1.1"));
    seen = {std::min(seen.low, range.low), std::max(seen.high, range.high)};
  }
  // The two points solve x = 1/(1 + exp(5·(1 − 2x))).
  EXPECT_NEAR(seen.low, 0.144794, 1e-5);
  EXPECT_NEAR(seen.high, 0.855206, 1e-5);
}

TEST(Recording, EveryStepIsGivenOnRequest) {
  const Scenario scenario = scenario_of(kTwoCycle);
  EXPECT_EQ(std::ranges::count(run_to_csv(scenario, 1), '\n'), 9002);
  EXPECT_EQ(std::ranges::count(run_to_csv(scenario, 1000), '\n'), 11);
  EXPECT_TRUE(mentions(
      refusal_of([&] { run_to_csv(scenario.with({{"stop", {{"steps", 1e9}}}}), 1); }), "at most"));
}

TEST(Recording, ATrailKeepsASpiralLongAfterItHasConverged) {
  const Scenario scenario = scenario_of(
      R"("game": {"kind": "smooth", "players": [{"variables": ["x"], "loss": "x^2/20 + x*y"},
      {"variables": ["y"], "loss": "y^2/20 - x*y"}]}, "start": [[1], [0]], "runs": [{"rule": "flow", "step": 0.05}])");
  Simulation simulation(scenario, 0, {}, true);
  simulation.move_to(30'000, Deadline());
  const Table line = simulation.trail().line;
  // The radius is exp(−t/10), so the first five turns are 10·√1.01·(1 − exp(−π)) long.
  double length = 0;
  for (Index row = 1; line(row, 1) < 10 * std::numbers::pi; ++row)
    length += std::hypot(line(row, 2) - line(row - 1, 2), line(row, 3) - line(row - 1, 3));
  EXPECT_NEAR(length, 9.616, 0.05);
}

TEST(Recording, AnArchiveThinsEvenly) {
  Archive<Step> archive(10, 4);
  while (archive.due() <= 200) archive.push(archive.due());
  EXPECT_EQ(archive.values(), (std::vector<Step>{0, 80, 160}));
  EXPECT_EQ(archive.before(159), 1);
}

}  // namespace
}  // namespace saddle
