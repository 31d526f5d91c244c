#pragma once

#include <memory>

#include "engine/rules/rule.h"

namespace saddle {

/// What stays fixed while a stepped rule runs.
template <class S>
struct Method {
  Game<S>& game;
  std::unique_ptr<Rule<S>> rule;
  Optimizer<S> optimizer;
  StepSchedule schedule;

  Index memories() const { return optimizer.slots() + rule->memories(); }

  MatrixOf<S> blank_memory() const {
    MatrixOf<S> memory = MatrixOf<S>::Zero(game.size(), memories());
    optimizer.initialise(memory);
    return memory;
  }

  void step(const Turn<S>& turn, const VectorOf<S>& w, VectorOf<S>& next) const {
    rule->step(turn, w, next);
    game.bounds().clip(next);
  }

  /// The step with this number. The `clock` is that number too, in the method's own scalar.
  void step(Step number, S clock, S eta, MatrixOf<S>& memory, const VectorOf<S>& start,
            const VectorOf<S>& w, VectorOf<S>& next) const {
    game.draw(number, 0);
    step({game, optimizer, memory, number, eta, clock, start}, w, next);
  }

  /// A turn at the first size of step, in the long run.
  Turn<S> late_turn(MatrixOf<S>& memory, Step number, const VectorOf<S>& start) const {
    return {game, optimizer, memory, number, static_cast<S>(schedule.size), static_cast<S>(kLate),
            start};
  }
};

}  // namespace saddle
