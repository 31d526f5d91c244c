#include "engine/families/smooth/smooth_rests.h"

#include "engine/families/smooth/zeros.h"
#include "engine/families/stability.h"
#include "engine/math/random.h"
#include "engine/math/roots.h"

namespace saddle {
namespace {

Stability under_the_flow(const FixedPoint& fixed, Mechanics mechanics) {
  if (fixed.attracting == Verdict::yes) return Stability::attracting;
  if (fixed.attracting == Verdict::undecided) return Stability::undecided;
  return mechanics == Mechanics::hamiltonian && !fixed.kinked && !fixed.bounded
             ? Stability::neutral
             : Stability::unstable;
}

/// A zero of the rule's direction that is no zero of ξ, nor a place where ξ has faded.
std::optional<Vector> own_rest_near(SmoothDynamics& dynamics, const Vector& guess,
                                    const Equations& equations) {
  auto x = find_root(equations, guess, 60);
  if (!x) return x;
  x = onto_bounds(dynamics.game().bounds(), *x);
  const double slope = jacobian_at(dynamics.game(), *x).norm() * (1 + x->norm());
  return dynamics.residual(*x) > 1e-6 * slope && !dynamics.game().saturated() && x->norm() < 1e6
             ? x
             : std::nullopt;
}

}  // namespace

Task find_smooth_rests(SmoothDynamics& dynamics, const SmoothFindings& findings,
                       std::vector<Rest>& rests) {
  if (findings.still) co_return;
  const Index d = dynamics.game().size();
  // Near a bound it is at most the way there, so that it has a zero on the bound and no jump.
  const auto velocity = [&, &bounds = dynamics.game().bounds()](const Vector& x) {
    Vector rate(d);
    dynamics.velocity(bounds.clipped(x), rate);
    if (bounds.any()) rate = rate.cwiseMax(bounds.low - x).cwiseMin(bounds.high - x);
    return rate;
  };
  const Equations equations{
      velocity, [&](const Vector& x) { return differenced(velocity, x, 1e-6 * (1 + x.norm())); },
      1e-12};
  const auto by_linearising = [&](const Vector& x) {
    const auto growth = linear_growth(dynamics, x, Matrix::Identity(d, d), 1e-15);
    return growth ? growth->stability() : Stability::undecided;
  };

  std::vector<Vector> guesses;
  for (const FixedPoint& fixed : findings.fixed_points) {
    const Vector& w = fixed.w;
    const bool stays =
        fixed.kinked || velocity(w).norm() <= 1e-6 * (1 + w.norm()) / dynamics.time_scale(w);
    const Stability stability = dynamics.run().is_plain_flow()
                                    ? under_the_flow(fixed, findings.mechanics)
                                : fixed.kinked ? Stability::undecided
                                               : by_linearising(w);
    if (stays) rests.push_back({w, stability, fixed.local_nash == Verdict::yes});
    else guesses.push_back(w);
    co_yield 0;
  }
  for (int k = 0; k < 40 && d <= 8 && !dynamics.run().traits.follows_field; ++k)
    guesses.emplace_back((1 + k % 3) * Random(1, Purpose::search, k).normals(d));
  for (const Vector& guess : guesses) {
    const auto x = own_rest_near(dynamics, guess, equations);
    if (x && std::ranges::none_of(rests, [&](const Rest& known) {
          return (known.x - *x).norm() < 1e-4 * (1 + x->norm());
        }))
      rests.push_back({*x, by_linearising(*x)});
    co_yield 0;
  }
  for (Task work = probe_undecided(dynamics, rests); work.resume();) co_yield 0;
}

}  // namespace saddle
