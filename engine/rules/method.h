#pragma once

#include <memory>

#include "engine/rules/catalogue.h"
#include "engine/rules/mixed_rules.h"

namespace saddle {

/// What stays fixed while a stepped rule runs.
template <class S>
struct Method {
  /// Each of the run's rules must have a factory for this scalar.
  static Method of(Game<S>& game, const RunSpec& run, StepSchedule schedule) {
    const auto make = [&](const RunSpec& own) { return own.rule->factory<S>()(own, game.size()); };
    return {game, rule_of_players<S>(run, game.size(), make),
            Optimizer<S>(run.optimizer, run.players), schedule, run.rule_since + 1};
  }

  Game<S>& game;
  std::unique_ptr<Rule<S>> rule;
  Optimizer<S> optimizer;
  StepSchedule schedule;
  Step first = 1;  ///< As in a Turn.

  Index memories() const { return optimizer.slots() + rule->memories(); }

  MatrixOf<S> blank_memory() const {
    MatrixOf<S> memory = MatrixOf<S>::Zero(game.size(), memories());
    optimizer.initialise(memory);
    return memory;
  }

  /// The memory with which it takes over after so many steps, from that of the phase before.
  MatrixOf<S> memory_after(Step steps, const MatrixOf<S>& old) const {
    MatrixOf<S> memory = blank_memory();
    optimizer.carry(steps, old, memory);
    const Index own = first <= steps ? rule->memories() * game.size() : 0;
    std::copy_n(old.data() + old.size() - own, own, memory.data() + memory.size() - own);
    return memory;
  }

  void step(const Turn<S>& turn, const VectorOf<S>& w, VectorOf<S>& next) const {
    game.draw(turn.number, 0);
    rule->step(turn, w, next);
    game.bounds().clip(next);
  }

  /// A turn at the first size of step, in the long run.
  Turn<S> late_turn(MatrixOf<S>& memory, Step number, const VectorOf<S>& start) const {
    return {game, optimizer, memory, number, static_cast<S>(schedule.size), static_cast<S>(kLate),
            start};
  }
};

}  // namespace saddle
