#pragma once

#include "engine/math/gmres.h"
#include "engine/rules/rule.h"

// The rules in which each player anticipates the others' step. J₀ is J without its diagonal blocks.
namespace saddle {

class OpponentAware : public Rule<double> {
 protected:
  explicit OpponentAware(Index size) : Rule(size), masked_(size), product_(size) {}

  /// J₀v.
  void others_times(Game<double>& game, In v, Out out) {
    for (const Slice own : game.players()) {
      masked_ = v;
      own.of(masked_).setZero();
      game.jacobian_times(masked_, product_);
      own.of(out) = own.of(product_);
    }
  }

  /// χᵢ = Σ_{j≠i} (∂ξⱼ/∂wᵢ)ᵀ∇ⱼℓᵢ: how player i changes its own loss by changing the others' steps.
  void shaping(Game<double>& game, Out out) {
    for (int i = 0; i < std::ssize(game.players()); ++i) {
      const Slice own = game.players()[i];
      game.loss_gradient(i, masked_);
      own.of(masked_).setZero();
      game.jacobian_transpose_times(masked_, product_);
      own.of(out) = own.of(product_);
    }
  }

 private:
  Vector masked_;
  Vector product_;
};

/// Competitive gradient descent (Schäfer and Anandkumar 2019): g = (I + ηJ₀)⁻¹ξ.
class Cgd final : public OpponentAware {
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
template <bool Stable>
class Shaping final : public OpponentAware {
 public:
  explicit Shaping(Index size) : OpponentAware(size), xi_(size), chi_(size) {}

  void direction(const Turn<double>& turn, In w, Out g) override {
    Game<double>& game = turn.game;
    const double eta = turn.eta;
    game.field(w, xi_);
    others_times(game, xi_, g);
    g = xi_ - eta * g;
    shaping(game, chi_);
    if (stable_) {
      const double agreement = -eta * chi_.dot(g);
      const double aligned = agreement >= 0 ? 1 : std::min(1.0, -0.5 * g.squaredNorm() / agreement);
      p_ = std::min(aligned, xi_.norm() < 0.1 ? xi_.squaredNorm() : 1);
    }
    g -= p_ * eta * chi_;
  }

  void hold() override { stable_ = false; }

 private:
  bool stable_ = Stable;
  double p_ = 1;
  Vector xi_;
  Vector chi_;
};

}  // namespace saddle
