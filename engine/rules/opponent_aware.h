#pragma once

#include "engine/math/gmres.h"
#include "engine/rules/rule.h"

// The rules in which each player anticipates the others' step. J₀ is J without its diagonal blocks.
namespace saddle {

template <class S>
class OpponentAware : public Rule<S> {
 protected:
  explicit OpponentAware(Index size) : Rule<S>(size), masked_(size), product_(size) {}

  /// J₀v.
  void others_times(Game<S>& game, Rule<S>::In v, Rule<S>::Out out) {
    for (const Slice own : game.players()) {
      masked_ = v;
      own.of(masked_).setZero();
      game.jacobian_times(masked_, product_);
      own.of(out) = own.of(product_);
    }
  }

  /// χᵢ = Σ_{j≠i} (∂ξⱼ/∂wᵢ)ᵀ∇ⱼℓᵢ: how player i changes its own loss by changing the others' steps.
  void shaping(Game<S>& game, Rule<S>::Out out) {
    for (int i = 0; i < std::ssize(game.players()); ++i) {
      const Slice own = game.players()[i];
      game.loss_gradient(i, masked_);
      own.of(masked_).setZero();
      game.jacobian_transpose_times(masked_, product_);
      own.of(out) = own.of(product_);
    }
  }

 private:
  VectorOf<S> masked_;
  VectorOf<S> product_;
};

/// Competitive gradient descent (Schäfer and Anandkumar 2019): g = (I + ηJ₀)⁻¹ξ.
class Cgd final : public OpponentAware<double> {
 public:
  explicit Cgd(Index size) : OpponentAware(size), xi_(size) {}

  void direction(const Turn<double>& turn, In w, Out g) override {
    Game<double>& game = turn.game;
    const double eta = turn.eta;
    game.field(w, xi_);
    const auto times = [&](In v, Out out) {
      others_times(game, v, out);
      out = v + eta * out;
    };
    if (xi_.allFinite()) solver_.solve(times, xi_, g);
    else g = xi_;
  }

 private:
  Vector xi_;
  Gmres solver_;
};

/// LOLA (Foerster et al. 2018) descends along ξ₀ − ηχ, with ξ₀ = (I − ηJ₀)ξ. Stable opponent
/// shaping (Letcher et al. 2019) scales χ by p ≤ 1, so as to keep the game's fixed points.
template <class S, bool Stable>
class Shaping final : public OpponentAware<S> {
 public:
  explicit Shaping(Index size) : OpponentAware<S>(size), xi_(size), chi_(size) {}

  void direction(const Turn<S>& turn, Rule<S>::In w, Rule<S>::Out g) override {
    turn.game.field(w, xi_);
    this->others_times(turn.game, xi_, g);
    g = xi_ - turn.eta * g;
    this->shaping(turn.game, chi_);
    if (stable_) p_ = weight(turn.eta, g.data());
    g -= p_ * turn.eta * chi_;
  }

  void hold(const Turn<S>& turn, Rule<S>::In w) override {
    stable_ = Stable;
    direction(turn, w, this->g());
    stable_ = false;
  }

 private:
  S weight(S eta, const S* g) const {
    using std::min, std::sqrt;
    const Index n = xi_.size();
    const S agreement = -eta * ordered_dot(chi_.data(), g, n);
    const S aligned = choose(0 <= agreement, 1, min(S(1), -0.5 * ordered_dot(g, g, n) / agreement));
    const S square = ordered_dot(xi_.data(), xi_.data(), n);
    return min(aligned, choose(sqrt(square) < 0.1, square, 1));
  }

  bool stable_ = Stable;
  S p_ = 1;
  VectorOf<S> xi_;
  VectorOf<S> chi_;
};
template <class S>
using Lola = Shaping<S, false>;
template <class S>
using Sos = Shaping<S, true>;

}  // namespace saddle
