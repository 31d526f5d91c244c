#pragma once

#include "engine/model/process.h"
#include "engine/rules/method.h"

namespace saddle {

template <class S>
class SteppedProcess : public ProcessOf<S> {
 public:
  SteppedProcess(const Method<S>& method, const VectorOf<S>& start)
      : ProcessOf<S>(start),
        method_(method),
        memory_(method.blank_memory()),
        start_(std::make_shared<const VectorOf<S>>(start)) {}

  std::unique_ptr<Process> clone() const override {
    return std::make_unique<SteppedProcess>(*this);
  }
  std::size_t bytes() const override { return (memory_.size() + 2 * w_.size()) * sizeof(S); }

  void advance(Step goal, Step effort) override {
    for (goal = std::min(goal, steps_ + effort); steps_ < goal && !diverged_;) step();
  }

  double tallied(Vector& /*sums*/) const override { return static_cast<double>(steps_); }

 protected:
  using Process::diverged_, Process::steps_, Process::time_, ProcessOf<S>::w_,
      ProcessOf<S>::before_;

  void step() {
    const double eta = method_.schedule.at(steps_ + 1);
    method_.step({method_.game, method_.optimizer, memory_, steps_ + 1, static_cast<S>(eta),
                  static_cast<S>(steps_ + 1), *start_},
                 w_, before_);
    diverged_ = !std::isfinite(before_.squaredNorm());
    if (diverged_) return;
    w_.swap(before_);
    ++steps_;
    add_compensated(time_, lost_time_, eta);
  }

  const Method<S>& method_;
  MatrixOf<S> memory_;
  std::shared_ptr<const VectorOf<S>> start_;
  double lost_time_ = 0;
};

}  // namespace saddle
