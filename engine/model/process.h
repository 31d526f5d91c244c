#pragma once

#include <functional>
#include <memory>

#include "engine/model/game.h"

namespace saddle {

/// A moment in a run: so many steps, or so much time.
struct Moment {
  bool in_steps;
  double amount;
};

/// Running sums along a path, such as that of the strategies played. A flow integrates what a step
/// would add.
struct Tally {
  template <class S>
  using Add = std::function<void(Game<S>& game, S step, const ConstViewOf<S>& w, S* sums)>;

  /// From a function that is generic in the scalar.
  static Tally generic(Index size, const auto& add) { return {size, add, add}; }

  Index size = 0;
  Add<double> add;
  Add<Traced> traced;  ///< Without it, the run is not compiled.
};

template <class S>
class ProcessOf;

/// A run under way. It holds everything that changes as the run goes, so a copy is a checkpoint.
class Process {
 public:
  virtual ~Process() = default;
  virtual std::unique_ptr<Process> clone() const = 0;
  virtual std::size_t bytes() const = 0;

  /// Works toward a later step, but for no more than `effort` elementary steps. A flow's reported
  /// step may take many of those; once asked for, it must be reached before any earlier one.
  virtual void advance(Step goal, Step effort) = 0;
  /// The tally over the steps taken, or for a flow over the time gone by, and the total weight.
  virtual double tallied(Vector& sums) const = 0;

  Step steps() const { return steps_; }
  double time() const { return time_; }
  /// Once it has diverged, the position is the last finite one.
  bool diverged() const { return diverged_; }

  template <class S = double>
  const VectorOf<S>& position() const {
    return static_cast<const ProcessOf<S>&>(*this).w();
  }
  /// The position one step ago, under a stepped rule.
  template <class S = double>
  const VectorOf<S>& previous() const {
    return static_cast<const ProcessOf<S>&>(*this).before();
  }

 protected:
  Step steps_ = 0;
  double time_ = 0;
  bool diverged_ = false;
};

template <class S>
class ProcessOf : public Process {
 public:
  const VectorOf<S>& w() const { return w_; }
  const VectorOf<S>& before() const { return before_; }

 protected:
  explicit ProcessOf(const VectorOf<S>& start) : w_(start), before_(start) {}

  VectorOf<S> w_;
  VectorOf<S> before_;
};

/// Takes one reported step, if a little effort is enough. Returns whether it did.
inline bool try_step(Process& process) {
  const Step next = process.steps() + 1;
  process.advance(next, 200);
  return process.steps() == next && !process.diverged();
}

}  // namespace saddle
