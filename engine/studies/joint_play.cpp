#include "engine/studies/joint_play.h"

#include "engine/simulation/simulation.h"

namespace saddle {
namespace {

Json measuring_joint_play(Json run) {
  run[kMeasureKey] = {id_of(CostlyMeasure::joint_play)};
  return Json::array({run});
}

class JointPlayJob final : public Job<JointPlayStudy> {
 public:
  JointPlayJob(const Scenario& scenario, const Request& request)
      : scenario_(
            scenario.with({{"runs", measuring_joint_play(scenario.runs()[request.run].json)}})),
        in_steps_(scenario.counts_steps()),
        simulation_(scenario_, 0, {}, false) {}

  bool work(double goal, const Deadline& deadline) override {
    return simulation_.move_to(simulation_.dynamics().steps_until({in_steps_, goal}), deadline);
  }
  Report report() override { return simulation_.portray().portrayal.joint_play; }

 private:
  Scenario scenario_;
  bool in_steps_;
  Simulation simulation_;
};

}  // namespace

std::unique_ptr<AnyJob> JointPlayStudy::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<JointPlayJob>(scenario, request);
}

}  // namespace saddle
