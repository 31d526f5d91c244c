#pragma once

#include "engine/model/game.h"
#include "engine/rules/optimizer.h"

namespace saddle {

/// Portraits and rest points take a rule that changes with t as it is in the long run.
inline constexpr double kLate = 1e12;

/// What a rule is given for one step.
template <class S>
struct Turn {
  Game<S>& game;
  const Optimizer<S>& optimizer;
  MatrixOf<S>& memory;  ///< The optimiser's columns, then the rule's.
  Step number;          ///< From 1. A trace stands for every step, and goes by the clock.
  S eta;
  S clock;  ///< The t of a formula: the step's number, or else `kLate`.
  const VectorOf<S>& start;
  Step first = 1;  ///< The number of the step at which the rule has nothing to remember.

  auto remembered(Index slot = 0) const { return memory.col(optimizer.slots() + slot); }
};

/// A stepped rule, w ← w − η·P(g). It sees only the Game interface, so it serves every kind of
/// game. A rule holds settings and scratch space; whatever it must remember goes in the turn's
/// memory.
template <class S>
class Rule {
 public:
  using In = const ConstViewOf<S>&;
  using Out = ViewOf<S>;

  explicit Rule(Index size) : g_(size) {}
  virtual ~Rule() = default;

  /// The direction g of a step from w, with nothing yet in memory. A portrait's particles follow
  /// it. Plain descent has g = ξ.
  virtual void direction(const Turn<S>& turn, In w, Out g) { turn.game.field(w, g); }

  virtual void step(const Turn<S>& turn, const VectorOf<S>& w, VectorOf<S>& next) {
    direction(turn, w, g_);
    descend(turn, w, next);
  }

  /// How many columns of the memory are its own.
  virtual Index memories() const { return 0; }
  /// Fixes what it takes from the state, such as the weight p of SOS, as it is at w. Then the rule
  /// can be linearised.
  virtual void hold(const Turn<S>& /*turn*/, In /*w*/) {}
  /// Gives the parameters of its formula other values.
  virtual void tune(std::span<const S> /*parameters*/) {}

 protected:
  VectorOf<S>& g() { return g_; }

  void descend(const Turn<S>& turn, const VectorOf<S>& w, VectorOf<S>& next) {
    turn.optimizer.apply({0, w.size()}, turn.clock, turn.memory, g_);
    next = w - turn.eta * g_;
  }

 private:
  VectorOf<S> g_;
};

}  // namespace saddle
