#include "web/session/session.h"

#include <set>

#include "engine/scenario/edits.h"
#include "engine/simulation/result.h"
#include "engine/studies/worker.h"
#include "tests/support.h"
#include "web/figures/headless.h"

namespace saddle {
namespace {

/// A session whose workers run on this thread, when told to.
class PageSession : public testing::Test {
 protected:
  void connect(int cores) {
    workers.clear();
    session.emplace(cores, Host{[this](std::string_view type, const std::string& json) {
                                  events[std::string(type)] = Json::parse(json);
                                },
                                [this](int worker, const Bytes& order, bool urgent) {
                                  if (urgent) urged.insert(worker);
                                  workers[worker].receive(decode<Order>(order));
                                }});
    session->open(cycle.json());
  }

  void let_workers_finish() {
    do {
      session->scene(Theme::of(false));
      for (auto& [index, worker] : workers) {
        if (auto reply = worker.work()) {
          kept = std::max(kept, reply->kept);
          session->receive(decode<Reply>(encode(*reply)));
        }
      }
    } while (!session->jobs().settled() ||
             std::ranges::any_of(workers, [](const auto& entry) { return entry.second.busy(); }));
  }

  void set_seed(int seed) {
    session->edit([=](Edit& edit) { edit.json["seed"] = seed; });
  }

  Scenario cycle = scenario_of(
      R"("game": {"kind": "matrix", "payoffs": [[[1, -1], [-1, 1]], [[-1, 1], [1, -1]]]}, "start": [[0.7, 0.3], [0.5, 0.5]],
      "runs": [{"rule": "flow", "step": 0.1}, {"rule": "simultaneous"}, {"rule": "optimistic"}], "stop": {"time": 2})");
  std::optional<Session> session;
  std::map<int, Worker> workers;
  std::map<std::string, Json> events;
  std::set<int> urged;
  std::size_t kept = 0;  ///< The most that any reply has left out.
};

TEST_F(PageSession, TheResultIsTheCommandsWithAnyNumberOfWorkers) {
  const Json expected = run_scenario(cycle);
  for (const int cores : {1, 2, 5}) {
    events.clear();
    connect(cores);
    session->find_result([&](const Json& result) { events["result"] = result; });
    let_workers_finish();
    EXPECT_EQ(events["result"], expected) << cores;
  }
}

TEST_F(PageSession, PlayingPausesAtTheStopAndPlayGoesOn) {
  connect(2);
  const auto frame = [&] {
    let_workers_finish();
    session->playback().advance(session->scene(Theme::of(false)), 0.2);
  };
  for (int i = 0; i < 100 && session->playback().playing(); ++i) frame();
  EXPECT_EQ(session->playback().clock(), 2);
  EXPECT_EQ(session->shared()["view"]["at"], 2);
  session->playback().play();
  frame();
  EXPECT_GT(session->playback().clock(), 2);
}

TEST_F(PageSession, AGestureIsOneStepOfUndo) {
  connect(1);
  for (const int seed : {2, 3, 4}) set_seed(seed);
  session->settle(Session::Hold::none);
  set_seed(5);
  session->undo();
  EXPECT_EQ(session->scenario().seed(), 4);
  session->undo();
  EXPECT_EQ(session->scenario().seed(), 1);
  session->redo();
  EXPECT_EQ(session->scenario().seed(), 4);
}

TEST_F(PageSession, ARefusedEditChangesNothing) {
  connect(1);
  session->edit([](Edit& edit) { edit.json["runs"][0]["step"] = 0; });
  EXPECT_TRUE(mentions(events["alert"]["text"], "The step of run 1"));
  EXPECT_EQ(session->scenario().json(), cycle.json());
}

TEST_F(PageSession, AReportThatLeavesOutItsStartArrivesWhole) {
  connect(1);
  for (const double moment : {0.5, 2.0, 1.0}) {
    kept = 0;
    session->playback().seek(moment);
    let_workers_finish();
    Frame frame = session->scene(Theme::of(false)).frame(1);
    EXPECT_TRUE(kept > 0 || moment == 0.5);
    ImmediateJobs fresh(cycle);
    Frame whole = Scene(cycle, fresh, Theme::of(false), moment, 2).frame(1);
    frame.seconds = whole.seconds = 0;
    EXPECT_EQ(encode(frame), encode(whole));
  }
}

TEST_F(PageSession, AnAlteredCopyLeavesTheClockAlone) {
  connect(1);
  Json json = cycle.json();
  json["view"]["at"] = 0;
  session->open(json);
  session->playback().seek(1.5);
  json["title"] = "Another";
  session->replace(json);
  EXPECT_EQ(session->playback().clock(), 1.5);
}

TEST_F(PageSession, ANewStepHoldsAChosenMomentButNeverTheEnd) {
  connect(1);
  for (const auto& [paused_at, opens_at] : {std::pair{2.0, 0.0}, {1.5, 1.5}}) {
    let_workers_finish();
    session->playback().advance(session->scene(Theme::of(false)), 0);
    session->playback().pause();
    session->playback().seek(paused_at);
    session->add_step();
    EXPECT_EQ(session->clock(), opens_at);
    EXPECT_FALSE(session->playback().playing());
  }
}

TEST_F(PageSession, AStepWithAQuestionWaitsAtItsStart) {
  connect(1);
  Json json = cycle.json();
  json["lesson"] = Json::parse(R"([{"question": "Which way?"}])");
  for (const bool still : {false, true}) {
    session->set_still(still);
    session->open(json);
    EXPECT_EQ(session->clock(), 0);
    EXPECT_FALSE(session->playback().playing());
  }
}

TEST_F(PageSession, RevealingTheAnalysisChangesNoLink) {
  connect(1);
  Json json = cycle.json();
  json["view"]["hidden"] = {"analysis"};
  session->open(json);
  let_workers_finish();
  EXPECT_FALSE(session->scene(Theme::of(false)).findings().strategic);
  session->set_revealed(true);
  EXPECT_TRUE(session->scene(Theme::of(false)).findings().strategic);
  EXPECT_EQ(session->shared(), json);
  session->open(json);
  EXPECT_TRUE(session->concealed());
}

TEST_F(PageSession, AlgorithmOneCanBeSteppedInTime) {
  connect(1);
  session->open(scenario_of(R"("game": {"kind": "quantum", "dims": [2, 2], "observable": "ZZ"},
      "runs": [{"rule": "algorithm-1", "epsilon": 0.4}], "stop": {"time": 2})")
                    .json());
  session->playback().step(session->scenario());
  // ε/8, over payoffs of width 2.
  EXPECT_DOUBLE_EQ(session->playback().clock(), 0.025);
}

TEST_F(PageSession, ADeadWorkersJobsGoToItsSuccessor) {
  connect(1);
  let_workers_finish();
  workers.erase(0);
  session->jobs().replace(0, true);
  session->find_result([&](const Json& result) { events["result"] = result; });
  let_workers_finish();
  EXPECT_EQ(events["result"], run_scenario(cycle));
}

TEST_F(PageSession, AWorkerWithNothingWantedIsUrgedToStop) {
  connect(2);
  let_workers_finish();
  // On a slow machine the runs start before the equilibrium is known, and are stopped when it is.
  urged.clear();
  session->scene(Theme::of(false));
  session->jobs().sweep();
  EXPECT_TRUE(urged.empty());
  session->open(
      scenario_of(R"("game": {"kind": "population", "payoffs": [[0, 1], [1, 0]]})").json());
  session->scene(Theme::of(false));
  EXPECT_EQ(urged, (std::set{0, 1, 2}));

  workers.clear();
  for (const int worker : std::exchange(urged, {})) session->jobs().replace(worker, false);
  session->find_result([&](const Json& result) { events["result"] = result; });
  let_workers_finish();
  EXPECT_EQ(events["result"], run_scenario(session->scenario()));
}

TEST_F(PageSession, AGansRunStaysWithTheWorkerThatHasItsTraining) {
  std::vector<int> started;
  JobBoard board(2, [&](int worker, const Bytes& order, bool /*urgent*/) {
    if (std::holds_alternative<StartJob>(decode<Order>(order))) started.push_back(worker);
  });
  const auto show = [&](const std::string& runs) {
    const auto scenario = std::make_shared<const Scenario>(
        scenario_of(R"("game": {"kind": "gan"}, "runs": )" + runs));
    board.sweep();
    board.sweep();
    board.set_scenario(scenario);
    for (Index run = 0; run < std::ssize(scenario->runs()); ++run)
      board.request<saddle::Run>({run}, Needs::numbers, {.part = run});
    return std::exchange(started, {});
  };
  EXPECT_EQ(show(R"([{"rule": "sga"}, {"rule": "consensus"}])"), (std::vector{0, 1}));
  EXPECT_EQ(show(R"([{"rule": "consensus"}])"), (std::vector{1}));
  EXPECT_EQ(show(R"([{"rule": "consensus"}, {"rule": "optimistic"}])"), (std::vector{1, 0}));
}

TEST_F(PageSession, WhatWaitsIsTriedAgainUntilTheNumbersChange) {
  connect(1);
  int tries = 0;
  const auto frame = [&] { session->try_waiting(Theme::of(false)); };
  session->when_ready("Soon.", [&](const Scene& /*scene*/) { return ++tries == 2; });
  frame();
  EXPECT_EQ(events["alert"]["text"], "Soon.");
  frame();
  frame();
  EXPECT_EQ(tries, 2);
  EXPECT_EQ(events["alert"]["text"], "");

  session->when_ready("Soon.", [&](const Scene& /*scene*/) { return ++tries > 0; });
  set_seed(2);
  frame();
  EXPECT_EQ(tries, 2);
  EXPECT_TRUE(mentions(events["alert"]["text"], "Nothing was saved"));
}

}  // namespace
}  // namespace saddle
