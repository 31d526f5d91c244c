#include "engine/studies/returns.h"

#include "engine/families/field_dynamics.h"
#include "engine/rules/flows.h"

namespace saddle {
namespace {

/// Follows a run step by step, and notices each closest approach to its start.
class ReturnFinder {
 public:
  ReturnFinder(const Scenario& scenario, Index run)
      : dynamics_(scenario.dynamics<FieldDynamics>(scenario.runs()[run])),
        process_(dynamics_->process()),
        start_(dynamics_->game().strategies(process_->position())) {}

  Step steps() const { return process_->steps(); }
  bool reached(double moment) const {
    return process_->diverged() || steps() >= dynamics_->steps_at(moment);
  }

  /// Works on the next step. Returns a closest approach once the run has plainly left it.
  std::optional<Return> step() {
    const Step next = steps() + 1;
    process_->advance(next, 100);
    if (steps() < next) return std::nullopt;
    const Return now{
        dynamics_->conditions().counts_steps ? static_cast<double>(next) : process_->time(),
        dynamics_->spec().distance(dynamics_->game().strategies(process_->position()), start_)};
    const double back = nearing_ ? now.distance - turn_.distance : turn_.distance - now.distance;
    // A smaller way back is an integrator's error, as at a rest point.
    if (back >= 0 && back < kFlowResolution) return std::nullopt;
    const Return turn = std::exchange(turn_, now);
    if (back < 0) return std::nullopt;
    nearing_ = !nearing_;
    return nearing_ ? std::nullopt : std::optional(turn);
  }

 private:
  std::unique_ptr<FieldDynamics> dynamics_;
  std::unique_ptr<Process> process_;
  Vector start_;
  Return turn_{0, 0};  // the furthest that it has got, in or out
  bool nearing_ = false;
};

class RecordsJob final : public Job<RecordReturns> {
 public:
  RecordsJob(const Scenario& scenario, const Request& request) : finder_(scenario, request.run) {}

  // One step more than the goal shows whether the goal itself is a return.
  bool work(double goal, const Deadline& deadline) override {
    while (!past_ || !finder_.reached(goal)) {
      past_ = finder_.reached(goal);
      const auto found = finder_.step();
      if (found && (records_.empty() || found->distance < records_.back().distance))
        records_.push_back(*found);
      if (pacer_.spend(1) && deadline.passed()) return false;
    }
    return true;
  }

  Report report() override { return {records_}; }

 private:
  ReturnFinder finder_;
  Pacer pacer_;
  bool past_ = false;
  std::vector<Return> records_;
};

class NextReturnJob final : public TaskJob<NextReturn> {
 public:
  NextReturnJob(const Scenario& scenario, const Request& request)
      : finder_(scenario, request.run), after_(request.after), within_(request.within) {}

 private:
  static constexpr Step kSearchedSteps = 20'000'000;

  Task run() override {
    Pacer pacer;
    for (Step searched = 0; searched < kSearchedSteps && !finder_.reached(1e15);
         searched += finder_.reached(after_) ? 1 : 0) {
      const auto found = finder_.step();
      if (found && found->moment > after_) {
        if (!report_.nearest || found->distance < report_.nearest->distance)
          report_.nearest = found;
        if (found->distance <= within_) co_return;
      }
      if (pacer.spend(1)) co_yield static_cast<double>(searched) / kSearchedSteps;
    }
  }

  Report report() override { return {finder_.steps(), report_.nearest, finder_.reached(1e15)}; }

  ReturnFinder finder_;
  double after_;
  double within_;
};

}  // namespace

std::unique_ptr<AnyJob> RecordReturns::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<RecordsJob>(scenario, request);
}

std::unique_ptr<AnyJob> NextReturn::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<NextReturnJob>(scenario, request);
}

}  // namespace saddle
