#pragma once

#include "engine/scenario/scenario.h"
#include "engine/simulation/deadline.h"
#include "engine/simulation/packet.h"
#include "engine/task.h"

namespace saddle {

/// Work on a scenario that is done in slices, so that it can report progress and be dropped. A job
/// that follows the page's clock is told the clock as its goal. The scenario outlives the job.
class Job {
 public:
  virtual ~Job() = default;

  /// Returns true when there is nothing more to do for this goal.
  virtual bool work(double goal, const Deadline& deadline) = 0;
  virtual Packet report() = 0;

  /// Takes the place of `work` while a question waits for its answer.
  virtual bool work_on(const std::string& /*question*/, double goal, const Deadline& deadline) {
    return work(goal, deadline);
  }
  /// What the job hands over only when asked, such as a run's result or its whole series.
  virtual Json answer(const std::string& /*question*/) { return nullptr; }
};

/// A job that is one task, and takes no notice of the goal.
class TaskJob : public Job {
 public:
  bool work(double /*goal*/, const Deadline& deadline) override {
    if (!task_) task_ = run();
    while (task_->resume() && !deadline.passed()) {
    }
    return task_->done();
  }

  Packet report() override {
    Packet packet{{{"progress", task_->progress()}}};
    describe(packet);
    return packet;
  }

 protected:
  virtual Task run() = 0;
  virtual void describe(Packet& packet) = 0;

 private:
  std::optional<Task> task_;
};

/// The job that `spec["job"]` names.
std::unique_ptr<Job> make_job(const Scenario& scenario, const Json& spec);

using JobFactory = std::unique_ptr<Job>(const Scenario& scenario, const Json& spec);
JobFactory analysis_job, run_job, orbit_job;
JobFactory particles_job, speed_job, contours_job, streamlines_job, basins_job, arrows_job;
JobFactory limit_job, cloud_job, records_job, next_return_job;
JobFactory sweep_job, ensemble_job, mechanics_job, seeds_job;

template <class J>
std::unique_ptr<Job> create_job(const Scenario& scenario, const Json& spec) {
  return std::make_unique<J>(scenario, spec);
}

}  // namespace saddle
