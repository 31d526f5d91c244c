#pragma once

#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

#include "engine/base/types.h"
#include "engine/model/bounds.h"

namespace saddle {

/// All that a learning rule sees of a game. Each player owns a slice of w and descends the field
/// ξ(w). Products with J = ∂ξ/∂w = S + A are taken at the w of the last call of `field`.
template <class S>
class Game {
 public:
  using In = const ConstViewOf<S>&;
  using Out = ViewOf<S>;

  virtual ~Game() = default;

  const std::vector<Slice>& players() const { return players_; }
  Index size() const { return players_.back().end(); }
  const Bounds& bounds() const { return bounds_; }

  /// Draws the randomness of a step, such as a GAN's batch. A step may have several parts.
  virtual void draw(Step /*step*/, int /*part*/) {}

  virtual void field(In w, Out xi) = 0;
  /// As `field`, but only this player's slice need be right, and no product may follow.
  virtual void player_field(int /*player*/, In w, Out xi) { field(w, xi); }
  virtual void jacobian_times(In v, Out out) = 0;
  virtual void jacobian_transpose_times(In v, Out out) = 0;

  /// Aᵀv = (Jᵀv − Jv)/2.
  virtual void antisymmetric_transpose_times(In v, Out out) {
    forward_.resize(size());
    jacobian_times(v, forward_);
    jacobian_transpose_times(v, out);
    out = (out - forward_) / 2;
  }

  /// The gradient of one player's loss in everybody's variables, where players have losses in w.
  virtual void loss_gradient(int /*player*/, Out /*out*/) {
    throw std::logic_error("this game has no losses in w");
  }

  /// Each player's loss, likewise. No product may follow until `field` is called again.
  virtual void losses(In /*w*/, Out /*out*/) {
    throw std::logic_error("this game lists no losses");
  }
  /// The square of how far w is from a solution: of ‖ξ‖, or the gap. It needs an exact field.
  virtual S squared_residual(In /*w*/) { throw std::logic_error("this game has no exact field"); }

  /// What the players play at w. The view lasts until the game is next used.
  virtual ConstViewOf<S> strategies(In w) { return w; }

  /// Everybody's gains at w, in a game of strategies. They last as long.
  virtual const VectorOf<S>& gains(In /*w*/) {
    throw std::logic_error("this game has no strategies");
  }

  /// The same game in traced numbers, if it is small enough to be compiled. It must not outlive
  /// this.
  virtual std::unique_ptr<Game<Traced>> traced(Trace& /*trace*/) { return nullptr; }

 protected:
  explicit Game(std::vector<Slice> players, Bounds bounds = {})
      : players_(std::move(players)), bounds_(std::move(bounds)) {}

 private:
  std::vector<Slice> players_;
  Bounds bounds_;
  VectorOf<S> forward_;
};

/// Slices of these sizes, end to end.
inline std::vector<Slice> slices_of(const std::vector<Index>& sizes) {
  std::vector<Slice> slices;
  slices.reserve(sizes.size());
  for (const Index size : sizes) slices.push_back({slices.empty() ? 0 : slices.back().end(), size});
  return slices;
}

/// The matrix of a linear map given as `map(v, out)`. For analysis only: no rule forms J.
inline Matrix matrix_of_map(Index size, const auto& map) {
  Matrix matrix(size, size);
  Vector unit = Vector::Zero(size);
  Vector column(size);
  for (Index j = 0; j < size; ++j) {
    unit[j] = 1;
    map(std::as_const(unit), column);
    unit[j] = 0;
    matrix.col(j) = column;
  }
  return matrix;
}

inline Matrix jacobian_at(Game<double>& game, const ConstView& w) {
  Vector xi(game.size());
  game.field(w, xi);
  return matrix_of_map(game.size(),
                       [&](const Vector& v, Vector& out) { game.jacobian_times(v, out); });
}

}  // namespace saddle
