#pragma once

#include "engine/model/process.h"
#include "engine/rules/method.h"

namespace saddle {

/// A run that takes steps, under each of its phases in turn.
template <class S>
class SteppedProcess : public ProcessOf<S> {
 public:
  std::size_t bytes() const override { return (memory_.size() + 2 * w_.size()) * sizeof(S); }

  void advance(Step goal, Step effort) final {
    for (goal = std::min(goal, steps_ + effort); steps_ < goal && !diverged_;) {
      if (steps_ == phase_->until()) {
        phase_ = phase_->next.get();
        memory_ = method().memory_after(steps_, memory_);
      } else {
        step_to(std::min(goal, phase_->until()));
      }
    }
  }

  double tallied(Vector& /*sums*/) const override { return static_cast<double>(steps_); }

 protected:
  using Process::diverged_, Process::steps_, Process::time_, ProcessOf<S>::w_,
      ProcessOf<S>::before_;

  /// The run must outlive it.
  SteppedProcess(const RunSpec& run, MatrixOf<S> memory, const VectorOf<S>& start)
      : ProcessOf<S>(start),
        phase_(&run),
        memory_(std::move(memory)),
        start_(std::make_shared<const VectorOf<S>>(start)) {}

  /// That of the present phase.
  virtual const Method<S>& method() = 0;
  /// To a step within the present phase, unless it diverges.
  virtual void step_to(Step goal) = 0;

  void step(const Method<S>& method) {
    const double eta = method.schedule.at(steps_ + 1);
    method.step({method.game, method.optimizer, memory_, steps_ + 1, static_cast<S>(eta),
                 static_cast<S>(steps_ + 1), *start_, method.first},
                w_, before_);
    diverged_ = !std::isfinite(before_.squaredNorm());
    if (diverged_) return;
    w_.swap(before_);
    ++steps_;
    add_compensated(time_, lost_time_, eta);
  }

  const RunSpec* phase_;
  MatrixOf<S> memory_;
  std::shared_ptr<const VectorOf<S>> start_;
  double lost_time_ = 0;
};

}  // namespace saddle
