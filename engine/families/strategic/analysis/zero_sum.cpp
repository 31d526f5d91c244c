#include "engine/families/strategic/analysis/zero_sum.h"

#include "engine/families/strategic/analysis/complementarity.h"
#include "engine/math/random.h"

namespace saddle {

bool is_pairwise_zero_sum(StrategicGame& game) {
  const PayoffTensors& tensors = game.payoffs().tensors();
  if (!tensors.zero_sum || game.count() <= 2) return tensors.zero_sum;
  // Only then are the gains affine in the strategies, which one random point tells almost surely.
  const Vector centre = game.uniform();
  const Vector x = game.play(Random(0, Purpose::search).normals(game.size()));
  Vector at_centre(game.size());
  Vector at_x(game.size());
  Vector change(game.size());
  game.payoffs().gains(centre, at_centre);
  game.payoffs().gains(x, at_x);
  game.payoffs().derivative_times(centre, x - centre, false, change);
  return (at_centre + change - at_x).norm() <= 1e-10 * tensors.width();
}

Task solve_zero_sum(StrategicGame& game, ZeroSumSolution& solution) {
  const Complementarity problem(game);
  Iterate point;
  for (Task path = follow_central_path(problem, point); path.resume();)
    co_yield 0.8 * path.progress();

  // The support must be known exactly, unless it is everything.
  if (problem.top(-point.x) > -1e-5) sharpen(problem, point);
  // On the path x and s commute and xs = μ, so the support is where x is far the larger.
  const Vector support =
      problem.apply([](double p) { return p > 0 ? 1 : 0; }, point.x - 1000 * point.slack);
  for (Task ascent = maximise_entropy(problem, support, point); ascent.resume();)
    co_yield 0.8 + 0.2 * ascent.progress();
  solution = {point.x, (problem.identity() - support).norm() < 0.5};
}

}  // namespace saddle
