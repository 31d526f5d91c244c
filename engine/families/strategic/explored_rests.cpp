#include "engine/families/strategic/explored_rests.h"

#include "engine/families/stability.h"
#include "engine/math/decompositions.h"
#include "engine/math/roots.h"

namespace saddle {
namespace {

/// From the reply to x. A mixed equilibrium repels replies, so its own scores are added to them.
Vector scores_near(StrategicGame& game, const Vector& x, bool own_too) {
  Vector gains(x.size());
  game.payoffs().gains(x, gains);
  gains /= game.scoring().exploration;
  return own_too ? Vector(gains + game.scores(0.99 * x + 0.01 * game.uniform())) : gains;
}

}  // namespace

Matrix traceless_directions(StrategicGame& game) {
  Matrix directions = Matrix::Zero(game.size(), game.size() - game.count());
  Index column = 0;
  for (int i = 0; i < game.count(); ++i) {
    const Slice own = game.slice(i);
    for (Index k = 1; k < own.size; ++k, ++column) {
      directions(own.begin + k, column) = 1;
      if (k < game.space(i).dimension()) directions(own.begin, column) = -1;
    }
  }
  orthonormalise(directions);
  return directions;
}

Vector explored_residual(StrategicDynamics& dynamics, const Matrix& directions, const Vector& z) {
  Vector rate(directions.rows());
  dynamics.drift(directions * z, rate);
  return directions.transpose() * rate / dynamics.run().scoring.exploration;
}

Task find_explored_rests(StrategicDynamics& dynamics, std::vector<Vector> guesses,
                         std::vector<Vector>& scores) {
  StrategicGame& game = dynamics.game();
  const Matrix directions = traceless_directions(game);
  const auto residual = [&](const Vector& z) { return explored_residual(dynamics, directions, z); };
  const Equations equations{residual,
                            [&](const Vector& z) { return differenced(residual, z, 1e-6); }, 1e-11};
  const Index known = std::ssize(guesses);
  for (int k = 0; k < 24; ++k)
    guesses.push_back(
        game.play(Vector((1 + k % 3) * Random(0, Purpose::search, k).normals(game.size()))));
  for (Index k = 0; k < std::ssize(guesses); ++k) {
    const Vector guess =
        directions.transpose() * (k < known || k % 2 == 0 ? scores_near(game, guesses[k], k < known)
                                                          : game.scores(guesses[k]));
    const auto z = guess.size() > 0 ? find_root(equations, guess, 80) : guess;
    co_yield 0;
    if (!z) continue;
    const Vector w = directions * *z;
    if (std::ranges::none_of(scores, [&](const Vector& other) {
          return (other - w).norm() < 1e-4 * (1 + w.norm());
        }))
      scores.push_back(w);
  }
}

Rest explored_rest(StrategicDynamics& dynamics, const Vector& w) {
  StrategicGame& game = dynamics.game();
  const auto growth = linear_growth_in_w(dynamics, w, traceless_directions(game),
                                         game.payoffs().tensors().rounding());
  const Vector x = game.play(w);
  return {x, growth ? growth->stability() : Stability::undecided,
          game.gap(x) <= 1e-12 * dynamics.spec().width()};
}

}  // namespace saddle
