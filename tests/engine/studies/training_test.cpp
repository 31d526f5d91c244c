#include "engine/studies/one_step.h"
#include "engine/studies/shelf.h"
#include "engine/studies/training_sweep.h"
#include "tests/engine/studies/support.h"

namespace saddle {
namespace {

Scenario tiny_training(const std::string& run, Step stop = 300, int seed = 1) {
  return scenario_of(
      fmt::format(R"("game": {{"kind": "gan", "data": {{"shape": "ring", "modes": 3}},
      "generator": {{"layers": 1, "width": 4}}, "discriminator": {{"layers": 1, "width": 4}},
      "latent": 2, "batch": 4}}, "runs": [{{"rule": "simultaneous", {}}}], "stop": {{"steps": {}}}, "seed": {})",
                  run, stop, seed));
}

void expect_as_if_fresh(Simulation& kept, const Scenario& scenario, Step goal) {
  Simulation fresh(scenario, 0, {}, false);
  fresh.move_to(goal, Deadline());
  kept.move_to(goal, Deadline());
  EXPECT_EQ(kept.process().steps(), goal);
  EXPECT_EQ(kept.weights(), fresh.weights());
  EXPECT_EQ(kept.series().rows, fresh.series().rows);
}

TEST(Training, IsExactWhereverItsClockGoes) {
  const Scenario scenario =
      tiny_training(R"("optimizer": "adam", "changes": [{"at": 150, "rule": "sga"}])", 300, 41);
  const auto run = watched_run(scenario, 0);
  for (const Step goal : {260, 188, 189, 7, 150, 275}) expect_as_if_fresh(*run, scenario, goal);
}

TEST(Training, OutlivesItsJobAndEditsOfItsFuture) {
  const std::string run = R"("optimizer": "rmsprop")";
  watched_run(tiny_training(run, 300, 42), 0)->move_to(260, Deadline());
  EXPECT_EQ(watched_run(tiny_training(run, 900, 42), 0)->process().steps(), 260);
  for (const auto& [at, kept] : {std::pair{260, 260}, {230, 200}}) {
    const Scenario changed = tiny_training(
        fmt::format(
            R"({}, "changes": [{{"at": {}, "loss": "wasserstein", "penalty": {{"kind": "gradient"}}}}])",
            run, at),
        300, 42);
    const auto heir = watched_run(changed, 0);
    EXPECT_EQ(heir->process().steps(), kept);
    expect_as_if_fresh(*heir, changed, 310);
  }
  EXPECT_EQ(watched_run(tiny_training(run + R"(, "step": 0.002)", 300, 42), 0)->process().steps(),
            0);
}

TEST(OneStep, ThePullsAreWhatAPlainStepAndSgaDoToTheSamples) {
  const auto first_step = [](const char* more) {
    return finished<OneStep>(tiny_training(fmt::format(R"("step": 0.003{})", more)), {0}, 1);
  };
  const auto plain = first_step("");
  const Eigen::Matrix2Xf moved = (plain.after.samples - plain.before.samples) / 0.003F;
  EXPECT_LT((moved - plain.pull).norm(), 0.02 * plain.pull.norm());
  const auto adjusted = first_step(R"(, "changes": [{"at": 0, "rule": "sga"}])");
  const Eigen::Matrix2Xf extra = (adjusted.after.samples - plain.after.samples) / 0.003F;
  EXPECT_LT((extra - plain.adjustment).norm(), 0.05 * plain.adjustment.norm());

  const auto alone = first_step(R"(, "players": [{}, {"rate": 0}])");
  EXPECT_EQ(alone.after.samples, alone.before.samples);
  EXPECT_EQ(alone.moved[1], 0);
  EXPECT_LT(alone.after.losses[0], alone.before.losses[0]);
}

TEST(TrainingSweep, ACellIsTheRunThatItsClickOpens) {
  const Scenario scenario =
      tiny_training(R"("optimizer": "rmsprop", "penalty": {"kind": "r1"})", 6);
  const std::vector<SweepAxis> choices = sweep_choices(scenario, 0);
  for (const char* setting : {"players.1.rate", "penalty.weight", "game.generator.layers"}) {
    const auto axis = std::ranges::find(choices, setting, &SweepAxis::setting);
    ASSERT_NE(axis, choices.end()) << setting;
    Json base = sweep_base(scenario, {0});
    blank_swept_value(base, scenario, *axis);
    const auto cells = finished<TrainingSweep>(scenario, {base, 1, *axis, {}, 2, 6}).cells;
    ASSERT_EQ(cells.size(), 2);
    EXPECT_NE(cells[0].outcome.divergence, cells[1].outcome.divergence) << setting;
    Edit click(scenario);
    choose_swept_value(click, *axis, 0, axis->cell(1, 2));
    const Scenario opened(click.json);
    Simulation run(opened, 0, {}, false);
    run.move_to(6, Deadline());
    EXPECT_EQ(cells[1].outcome.divergence, run.measured("divergence")) << setting;
  }
}

}  // namespace
}  // namespace saddle
