#pragma once

#include "engine/rules/rule.h"

namespace saddle {

struct UnrolledOptions {
  Index depth;
};
BOOST_DESCRIBE_STRUCT(UnrolledOptions, (), (depth))

/// Unrolled GAN (Metz et al. 2017). The second player differentiates its loss through K simulated
/// steps of the first, which takes one real step. The simulated steps are the optimiser's own, on
/// the same batch, and the derivative holds the optimiser's memory fixed.
template <class S>
class Unrolled final : public Rule<S> {
 public:
  using Options = UnrolledOptions;

  Unrolled(Options options, Index size)
      : Rule<S>(size),
        depth_(options.depth),
        ahead_(size),
        xi_(size),
        adjoint_(size),
        push_(size) {}

  void step(const Turn<S>& turn, const VectorOf<S>& w, VectorOf<S>& next) override {
    const Slice first = turn.game.players()[0];
    look_ahead(turn, w, first);
    turn.game.field(ahead_, xi_);
    turn.game.loss_gradient(1, adjoint_);
    push_.setZero();
    for (Index k = depth_ - 1; k >= 0; --k) {
      first.of(ahead_) = path_.col(k);
      turn.game.field(ahead_, this->g());
      first.of(push_) = turn.eta * gains_.col(k).cwiseProduct(first.of(adjoint_));
      turn.game.jacobian_transpose_times(push_, xi_);
      adjoint_ -= xi_;
    }
    // The last field above was at w itself, which is the first player's real direction.
    const Slice second = turn.game.players()[1];
    second.of(this->g()) = second.of(adjoint_);
    this->descend(turn, w, next);
  }

 private:
  void look_ahead(const Turn<S>& turn, const VectorOf<S>& w, Slice first) {
    path_.resize(first.size, depth_);
    gains_.resize(first.size, depth_);
    memory_ = turn.memory.topRows(first.size);
    ahead_ = w;
    for (Index k = 0; k < depth_; ++k) {
      path_.col(k) = first.of(ahead_);
      turn.game.player_field(0, ahead_, xi_);
      turn.optimizer.apply(first, turn.clock + k, memory_, xi_);
      turn.optimizer.gain(first, turn.clock + k, memory_, gains_.col(k));
      first.of(ahead_) -= turn.eta * first.of(xi_);
    }
  }

  Index depth_;
  VectorOf<S> ahead_;
  VectorOf<S> xi_;
  VectorOf<S> adjoint_;
  VectorOf<S> push_;
  MatrixOf<S> path_;
  MatrixOf<S> gains_;
  MatrixOf<S> memory_;
};

}  // namespace saddle
