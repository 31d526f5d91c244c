#pragma once

#include "engine/rules/rule.h"

// The rules that need nothing but the field.
namespace saddle {

/// Everybody descends along ξ at once: gradient descent, MWU or MMWU.
template <class S>
class Simultaneous final : public Rule<S> {
 public:
  explicit Simultaneous(Index size) : Rule<S>(size) {}
};

struct AlternatingOptions {
  int repeats;
};
BOOST_DESCRIBE_STRUCT(AlternatingOptions, (), (repeats))

/// One player after another, each seeing the moves before it. The first may move several times.
template <class S>
class Alternating final : public Rule<S> {
 public:
  using Options = AlternatingOptions;

  Alternating(Options options, Index size) : Rule<S>(size), repeats_(options.repeats) {}

  void step(const Turn<S>& turn, const VectorOf<S>& w, VectorOf<S>& next) override {
    next = w;
    for (int part = 0; part < repeats_; ++part) {
      if (part > 0) turn.game.draw(turn.number, part);
      move(turn, 0, (turn.number - 1) * repeats_ + part + 1, next);
    }
    for (int player = 1; player < std::ssize(turn.game.players()); ++player)
      move(turn, player, turn.number, next);
  }

 private:
  void move(const Turn<S>& turn, int player, Step count, VectorOf<S>& w) {
    const Slice own = turn.game.players()[player];
    turn.game.player_field(player, w, this->g());
    turn.optimizer.apply(own, count, turn.memory, this->g());
    own.of(w) -= turn.eta * own.of(this->g());
  }

  int repeats_;
};

/// g = 2ξₜ − ξₜ₋₁: a bet that the field will change as it last did (Popov 1980).
template <class S>
class Optimistic final : public Rule<S> {
 public:
  explicit Optimistic(Index size) : Rule<S>(size), xi_(size) {}

  bool remembers() const override { return true; }

  void step(const Turn<S>& turn, const VectorOf<S>& w, VectorOf<S>& next) override {
    turn.game.field(w, xi_);
    if (turn.number == 1) turn.remembered() = xi_;
    this->g() = 2 * xi_ - turn.remembered();
    turn.remembered() = xi_;
    this->descend(turn, w, next);
  }

 private:
  VectorOf<S> xi_;
};

/// g = ξ(w − ηξ): the field one step ahead (Korpelevich 1976).
template <class S>
class Extragradient final : public Rule<S> {
 public:
  explicit Extragradient(Index size) : Rule<S>(size), ahead_(size) {}

  void direction(Game<S>& game, Rule<S>::In w, S eta, Rule<S>::Out g) override {
    game.field(w, g);
    ahead_ = w - eta * g;
    game.field(ahead_, g);
  }

 private:
  VectorOf<S> ahead_;
};

}  // namespace saddle
