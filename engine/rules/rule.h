#pragma once

#include "engine/model/game.h"
#include "engine/rules/optimizer.h"

namespace saddle {

/// What a rule is given for one step.
template <class S>
struct Turn {
  Game<S>& game;
  const Optimizer<S>& optimizer;
  MatrixOf<S>& memory;  ///< The optimiser's columns, then the rule's, if it has one.
  Step number;          ///< From 1.
  S eta;

  auto remembered() const { return memory.col(memory.cols() - 1); }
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
  virtual void direction(Game<S>& game, In w, S /*eta*/, Out g) { game.field(w, g); }

  virtual void step(const Turn<S>& turn, const VectorOf<S>& w, VectorOf<S>& next) {
    direction(turn.game, w, turn.eta, g_);
    descend(turn, w, next);
  }

  virtual bool remembers() const { return false; }
  /// Freezes what the last `direction` chose from the state, such as the sign of SGA's λ, so that
  /// the rule can be linearised.
  virtual void hold() {}

 protected:
  VectorOf<S>& g() { return g_; }

  void descend(const Turn<S>& turn, const VectorOf<S>& w, VectorOf<S>& next) {
    turn.optimizer.apply({0, w.size()}, turn.number, turn.memory, g_);
    next = w - turn.eta * g_;
  }

 private:
  VectorOf<S> g_;
};

}  // namespace saddle
