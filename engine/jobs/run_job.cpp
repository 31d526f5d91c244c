#include "engine/jobs/job.h"
#include "engine/simulation/result.h"
#include "engine/simulation/simulation.h"

namespace saddle {
namespace {

/// One of the scenario's runs, following the clock.
class RunJob final : public Job {
 public:
  RunJob(const Scenario& scenario, const Json& spec)
      : scenario_(scenario),
        simulation_(scenario, spec["run"], vector_from(spec["reference"]), true) {}

  bool work(double goal, const Deadline& deadline) override {
    goal_ = simulation_.dynamics().steps_at(goal);
    return looks_back() || simulation_.move_to(goal_, deadline);
  }

  Packet report() override {
    Packet packet = looks_back() ? simulation_.snapshot(goal_) : simulation_.frame();
    packet.head["ended"] =
        packet.head["steps"] == simulation_.dynamics().steps_until({true, kInfinity});
    return packet;
  }

  // An answer is exact, so a snapshot will not do.
  bool work_on(const std::string& question, double goal, const Deadline& deadline) override {
    const Dynamics& dynamics = simulation_.dynamics();
    goal_ = question == "result" ? dynamics.final_step() : dynamics.steps_at(goal);
    return simulation_.move_to(goal_, deadline);
  }

  Json answer(const std::string& question) override {
    if (question == "result") return simulation_.result();
    if (question == "weights")
      return weights_json(scenario_.game().gan(), simulation_.learner().position<float>());
    return {{"columns", simulation_.columns()}, {"rows", simulation_.series()}};
  }

 private:
  /// Training again would take as long as it took at first, so a GAN is scrubbed by its snapshots.
  bool looks_back() const {
    return scenario_.kind() == Kind::gan && goal_ < simulation_.learner().steps();
  }

  const Scenario& scenario_;
  Simulation simulation_;
  Step goal_ = 0;
};

/// The run in focus again, from another start.
class OrbitJob final : public Job {
 public:
  OrbitJob(const Scenario& scenario, const Json& spec)
      : scenario_(scenario.with({{"start", spec["start"]}})),
        simulation_(scenario_, spec["focus"], {}, true) {}

  bool work(double goal, const Deadline& deadline) override {
    return simulation_.move_to(simulation_.dynamics().steps_at(goal), deadline);
  }

  Packet report() override {
    Packet packet;
    simulation_.write_trail(packet);
    return packet;
  }

 private:
  Scenario scenario_;
  Simulation simulation_;
};

}  // namespace

std::unique_ptr<Job> orbit_job(const Scenario& scenario, const Json& spec) {
  return create_job<OrbitJob>(scenario, spec);
}
std::unique_ptr<Job> run_job(const Scenario& scenario, const Json& spec) {
  return create_job<RunJob>(scenario, spec);
}

}  // namespace saddle
