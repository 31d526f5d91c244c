#pragma once

#include "engine/rules/rule.h"

namespace saddle {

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
    const auto since = static_cast<S>(static_cast<double>(turn.optimizer.first_since()));
    for (int part = 0; part < repeats_; ++part) {
      if (part > 0) turn.game.draw(turn.number, part);
      move(turn, 0, since + (turn.clock - since - 1) * repeats_ + (part + 1), next);
    }
    for (int player = 1; player < std::ssize(turn.game.players()); ++player)
      move(turn, player, turn.clock, next);
  }

 private:
  void move(const Turn<S>& turn, int player, S count, VectorOf<S>& w) {
    const Slice own = turn.game.players()[player];
    turn.game.player_field(player, w, this->g());
    turn.optimizer.apply(own, count, turn.memory, this->g());
    own.of(w) -= turn.eta * own.of(this->g());
    turn.game.bounds().clip(w);
  }

  int repeats_;
};

}  // namespace saddle
