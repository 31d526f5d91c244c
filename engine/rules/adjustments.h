#pragma once

#include "engine/rules/rule.h"

// The rules that add a product with the Jacobian to the field.
namespace saddle {

struct SgaOptions {
  double lambda;
  bool align;
};
BOOST_DESCRIBE_STRUCT(SgaOptions, (), (lambda, align))

/// Symplectic gradient adjustment (Balduzzi et al. 2018): descend along ξ + λAᵀξ, which bends
/// rotation toward the fixed point and leaves a potential game's descent as it is.
template <class S>
class Sga final : public Rule<S> {
 public:
  using Options = SgaOptions;

  Sga(Options options, Index size)
      : Rule<S>(size),
        lambda_(options.lambda),
        align_(options.align),
        turn_(size),
        uphill_(align_ ? size : 0) {}

  void direction(Game<S>& game, Rule<S>::In w, S /*eta*/, Rule<S>::Out g) override {
    game.field(w, g);
    game.antisymmetric_transpose_times(g, turn_);
    if (align_) {
      // The sign that turns toward stable points and away from unstable ones.
      game.jacobian_transpose_times(g, uphill_);
      const double alignment = static_cast<double>(g.dot(uphill_)) * turn_.dot(uphill_);
      sign_ = alignment / static_cast<double>(g.size()) + 0.1 < 0 ? -1 : 1;
    }
    g += sign_ * lambda_ * turn_;
  }

  void hold() override { align_ = false; }

 private:
  S lambda_;
  bool align_;
  S sign_ = 1;
  VectorOf<S> turn_;
  VectorOf<S> uphill_;
};

struct ConsensusOptions {
  double gamma;
};
BOOST_DESCRIBE_STRUCT(ConsensusOptions, (), (gamma))

/// Consensus optimisation (Mescheder et al. 2017): ξ + γJᵀξ, where Jᵀξ is the gradient of ‖ξ‖²/2.
template <class S>
class Consensus final : public Rule<S> {
 public:
  using Options = ConsensusOptions;

  Consensus(Options options, Index size) : Rule<S>(size), gamma_(options.gamma), uphill_(size) {}

  void direction(Game<S>& game, Rule<S>::In w, S /*eta*/, Rule<S>::Out g) override {
    game.field(w, g);
    game.jacobian_transpose_times(g, uphill_);
    g += gamma_ * uphill_;
  }

 private:
  S gamma_;
  VectorOf<S> uphill_;
};

}  // namespace saddle
