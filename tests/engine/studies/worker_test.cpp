#include "engine/studies/worker.h"

#include "engine/simulation/result.h"
#include "engine/studies/run.h"
#include "tests/support.h"
#include "web/figures/shared/job_source.h"

namespace saddle {
namespace {

TEST(Worker, AnswersWithTheSameResultAndDropsWhatIsCancelled) {
  const Scenario scenario = scenario_of(
      R"("game": {"kind": "population", "payoffs": [[0, 2], [1, 0]]}, "stop": {"steps": 20})");
  Worker worker;
  worker.receive(SetScenario{scenario.json()});
  const std::string study(kStudyName<saddle::Run>);
  const Bytes request = encode(saddle::Run::Request{0});
  worker.receive(StartJob{1, study, request, 1e12, Question::none});
  worker.receive(StartJob{2, study, request, 0, Question::result});
  Mailbox second;
  while (!second.read<saddle::Run>().answer) {
    if (const auto reply = worker.work(); reply && reply->id == 2) second.deliver(*reply);
  }
  EXPECT_EQ(second.read<saddle::Run>().answer->json, run_scenario(scenario)["runs"][0]);
  EXPECT_TRUE(worker.busy());
  worker.receive(CancelJob{1});
  EXPECT_FALSE(worker.busy());
}

}  // namespace
}  // namespace saddle
