#pragma once

#include "engine/model/process.h"
#include "engine/rules/method.h"
#include "engine/rules/rule.h"

namespace saddle {

template <class S>
class SteppedProcess final : public ProcessOf<S> {
 public:
  SteppedProcess(const Method<S>& method, const VectorOf<S>& start, Tally tally)
      : ProcessOf<S>(start),
        method_(method),
        tally_(std::move(tally)),
        sums_(Vector::Zero(tally_.size)),
        memory_(method.blank_memory()),
        start_(std::make_shared<const VectorOf<S>>(start)) {}

  std::unique_ptr<Process> clone() const override {
    return std::make_unique<SteppedProcess>(*this);
  }
  std::size_t bytes() const override {
    return (memory_.size() + 2 * w_.size()) * sizeof(S) + sums_.size() * sizeof(double);
  }

  void advance(Step goal, Step effort) override {
    for (goal = std::min(goal, steps_ + effort); steps_ < goal && !diverged_;) step();
  }

  double tallied(Vector& sums) const override {
    sums = sums_;
    return static_cast<double>(steps_);
  }

 private:
  using Process::diverged_, Process::steps_, Process::time_, ProcessOf<S>::w_,
      ProcessOf<S>::before_;

  void step() {
    if constexpr (std::is_same_v<S, double>) {
      if (tally_.size > 0) tally_.add(steps_, w_, sums_.data());
    }
    const double eta = method_.schedule.at(steps_ + 1);
    method_.game.draw(steps_ + 1, 0);
    method_.step({method_.game, method_.optimizer, memory_, steps_ + 1, static_cast<S>(eta),
                  static_cast<S>(steps_ + 1), *start_},
                 w_, before_);
    diverged_ = !std::isfinite(before_.squaredNorm());
    if (diverged_) return;
    w_.swap(before_);
    ++steps_;
    // Kahan's compensated sum.
    const double added = eta - lost_time_;
    const double sum = time_ + added;
    lost_time_ = (sum - time_) - added;
    time_ = sum;
  }

  const Method<S>& method_;
  Tally tally_;
  Vector sums_;
  MatrixOf<S> memory_;
  std::shared_ptr<const VectorOf<S>> start_;
  double lost_time_ = 0;
};

}  // namespace saddle
