#include "engine/jobs/job.h"
#include "engine/simulation/observer.h"

namespace saddle {
namespace {

/// Follows a run step by step, and notices each closest approach to its start.
class ReturnFinder {
 public:
  struct Return {
    double moment;  ///< On the page's clock.
    double distance;
  };

  ReturnFinder(const Scenario& scenario, Index run)
      : dynamics_(scenario, scenario.runs()[run]),
        learner_(dynamics_.learner()),
        start_(dynamics_.game().strategies(learner_->position())) {}

  Step steps() const { return learner_->steps(); }
  bool reached(double moment) const {
    return learner_->diverged() || steps() >= dynamics_.steps_at(moment);
  }

  /// Works on the next step. Returns the step before it if that was a closest approach.
  std::optional<Return> step() {
    const Step next = steps() + 1;
    learner_->advance(next, 100);
    if (steps() < next) return std::nullopt;
    const Return now{
        dynamics_.scenario().counts_steps() ? static_cast<double>(next) : learner_->time(),
        state_distance(dynamics_.scenario().kind(),
                       dynamics_.game().strategies(learner_->position()), start_)};
    const Return last = std::exchange(last_, now);
    // Smaller changes are rounding, as at a rest point.
    if (std::abs(now.distance - last.distance) < 1e-13) return std::nullopt;
    const bool was_nearing = std::exchange(nearing_, now.distance < last.distance);
    return was_nearing && !nearing_ ? std::optional(last) : std::nullopt;
  }

 private:
  Dynamics dynamics_;
  std::unique_ptr<Learner> learner_;
  Vector start_;
  Return last_{0, 0};
  bool nearing_ = false;
};

/// The returns that came nearer than any before, as far as the clock has been.
class RecordsJob final : public Job {
 public:
  RecordsJob(const Scenario& scenario, const Json& spec) : finder_(scenario, spec["focus"]) {}

  // One step more than the goal shows whether the goal itself is a return.
  bool work(double goal, const Deadline& deadline) override {
    while (!past_ || !finder_.reached(goal)) {
      past_ = finder_.reached(goal);
      const auto found = finder_.step();
      if (found && (rows_.empty() || found->distance < rows_.back()))
        rows_.append_range(std::array{found->moment, found->distance});
      if (pacer_.spend(1) && deadline.passed()) return false;
    }
    return true;
  }

  Packet report() override {
    Packet packet;
    packet.add_rows("records", rows_, {"moment", "distance"});
    return packet;
  }

 private:
  ReturnFinder finder_;
  Pacer pacer_;
  bool past_ = false;
  std::vector<double> rows_;
};

/// The first return after a moment that comes within a distance.
class NextReturnJob final : public TaskJob {
 public:
  NextReturnJob(const Scenario& scenario, const Json& spec)
      : finder_(scenario, spec["focus"]), after_(spec["after"]), within_(spec["within"]) {}

 private:
  static constexpr Step kSearchedSteps = 20'000'000;

  Task run() override {
    Pacer pacer;
    for (Step searched = 0; searched < kSearchedSteps && !finder_.reached(1e15);
         searched += finder_.reached(after_) ? 1 : 0) {
      const auto found = finder_.step();
      if (found && found->moment > after_ && found->distance <= within_) {
        found_ = found;
        co_return;
      }
      if (pacer.spend(1)) co_yield static_cast<double>(searched) / kSearchedSteps;
    }
  }

  void describe(Packet& packet) override {
    packet.head["steps"] = finder_.steps();
    if (found_) packet.head.update({{"moment", found_->moment}, {"distance", found_->distance}});
  }

  ReturnFinder finder_;
  double after_;
  double within_;
  std::optional<ReturnFinder::Return> found_;
};

}  // namespace

std::unique_ptr<Job> records_job(const Scenario& scenario, const Json& spec) {
  return create_job<RecordsJob>(scenario, spec);
}
std::unique_ptr<Job> next_return_job(const Scenario& scenario, const Json& spec) {
  return create_job<NextReturnJob>(scenario, spec);
}

}  // namespace saddle
