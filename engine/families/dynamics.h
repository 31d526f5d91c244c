#pragma once

#include "engine/families/observer.h"
#include "engine/rules/catalogue.h"

namespace saddle {

class GameSpec;

/// What the runs of a scenario have in common, beside the game.
struct Conditions {
  Vector start;
  std::uint64_t seed = 1;
  std::optional<Moment> stop;
  /// Whether runs are compared step for step rather than at equal times.
  bool counts_steps = false;
};

/// A run's steps in this game. Under a guarantee they depend on the payoffs' width.
StepSchedule steps_in(const GameSpec& spec, const RunSpec& run);

/// The time after so many of a run's steps, were they not to decay.
double time_after(const GameSpec& spec, const RunSpec& run, Step steps);
/// The first step of a run that reaches a moment.
Step steps_until(const GameSpec& spec, const RunSpec& run, Moment moment);

/// One run's rule joined to its game. It makes processes and observers, and must outlive them.
class Dynamics {
 public:
  virtual ~Dynamics() = default;

  /// A process at the scenario's start.
  virtual std::unique_ptr<Process> process(Tally tally = {}) = 0;
  /// A copy of a process of another run, which has been the same as this one so far. Null where a
  /// run is not worth that.
  virtual std::unique_ptr<Process> taken_over(const Process& /*other*/) { return nullptr; }
  /// `reference` is the equilibrium that relative entropy is measured from, or empty.
  virtual std::unique_ptr<Observer> observer(Vector reference) = 0;

  const GameSpec& spec() const { return spec_; }
  const Conditions& conditions() const { return conditions_; }
  const RunSpec& run() const { return run_; }
  const RuleInfo& rule() const { return *run_.rule; }
  /// The step η, or a flow's reporting interval.
  const StepSchedule& step() const { return step_; }

  /// The first step that reaches a moment.
  Step steps_until(Moment moment) const { return saddle::steps_until(spec_, run_, moment); }
  /// The step at which the run stands when the page's clock says this.
  Step steps_at(double clock) const { return steps_until({conditions_.counts_steps, clock}); }
  /// What the page's clock says after so many steps.
  double clock_at(Step steps) const {
    return conditions_.counts_steps ? static_cast<double>(steps) : time_after(spec_, run_, steps);
  }
  /// The step at which a result is taken: the scenario's stop, or else the rule's usual length.
  Step final_step() const;
  /// The step past which it cannot go.
  Step last_step() const { return steps_until({true, kInfinity}); }

 protected:
  Dynamics(const GameSpec& spec, RunSpec run, const Conditions& conditions);

 private:
  const GameSpec& spec_;
  RunSpec run_;
  const Conditions& conditions_;
  StepSchedule step_;
};

}  // namespace saddle
