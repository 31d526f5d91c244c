#include "engine/families/stability.h"

#include "engine/families/game_spec.h"
#include "engine/families/pursuit.h"
#include "engine/math/decompositions.h"
#include "engine/math/linear_solver.h"
#include "engine/math/random.h"
#include "engine/math/roots.h"

namespace saddle {
namespace {

/// The step as a map of w and the memory, round what a first step from w leaves in that.
Growth growth_in_a_step(FieldDynamics& dynamics, const Vector& w, const Matrix& directions,
                        double h, double rounding) {
  const Method<double>& method = *dynamics.method();
  const Index d = directions.cols();
  const Index slots = method.memories();
  Vector next(w.size());
  Matrix filled = method.blank_memory();
  method.step(method.late_turn(filled, 1, dynamics.start()), w, next);
  const auto step = [&](const Vector& z) -> Vector {
    Matrix memory = filled + product(directions, z.tail(d * slots).reshaped(d, slots));
    method.step(method.late_turn(memory, 2, dynamics.start()), w + directions * z.head(d), next);
    Vector moved(z.size());
    moved << directions.transpose() * (next - w),
        product(directions.transpose(), memory - filled).reshaped();
    return moved;
  };
  const Matrix map = differenced(step, Vector::Zero(d * (1 + slots)), h);
  const double change = (map - Matrix::Identity(map.rows(), map.rows())).norm();
  return {eigenvalues(map).cwiseAbs().maxCoeff() - 1, 3e-9 + (1e-8 + rounding / h) * change};
}

/// A start at this distance from x, toward a random state.
Vector start_near(FieldDynamics& dynamics, const Vector& x, double distance, Random& random) {
  Vector direction = random.normals(x.size());
  if (dynamics.spec().can.shares) direction = dynamics.game().strategies(Vector(2 * direction)) - x;
  return x + std::min(distance / direction.norm(), dynamics.spec().can.shares ? 1 : kInfinity) *
                 direction;
}

Stability probed(FieldDynamics& dynamics, const Vector& x, double distance, Random& random) {
  Pursuit run(dynamics, start_near(dynamics, x, distance, random),
              3e4 / static_cast<double>(8 + x.size()));
  while (run.look() && !run.is_still(1e-3 * distance)) {
    const Interval away = run.distances(x, 4);
    if (away.high < distance / 10) return Stability::attracting;
    if (away.low > 20 * distance) return Stability::unstable;
  }
  return run.diverged() || run.distances(x, 12).low > 3 * distance ? Stability::unstable
                                                                   : Stability::undecided;
}

/// A stepped rule is linearised at w. A flow is linearised at a point, where it has this `motion`.
std::optional<Growth> growth_at(FieldDynamics& dynamics, const Vector& w, const Vector& point,
                                void (FieldDynamics::*motion)(const Vector&, Vector&),
                                const Matrix& directions, double rounding) {
  if (directions.cols() == 0) return Growth();
  const Method<double>* method = dynamics.method();
  if (method != nullptr && !dynamics.run().can_linearise()) return std::nullopt;
  const double h = 1e-6 * (1 + point.norm());
  // Steps that decay follow the rule's direction as a flow does.
  if (method != nullptr && method->schedule.decay == 0)
    return growth_in_a_step(dynamics, w, directions, 10 * h, rounding);
  const auto velocity = [&](const Vector& z) -> Vector {
    Vector rate(point.size());
    (dynamics.*motion)(point + directions * z, rate);
    return directions.transpose() * rate;
  };
  const Matrix jacobian = differenced(velocity, Vector::Zero(directions.cols()), h);
  return Growth{eigenvalues(jacobian)[0].real(),
                1e-7 * jacobian.norm() + (1e-10 + rounding / h) / dynamics.time_scale(point)};
}

}  // namespace

std::optional<Growth> linear_growth(FieldDynamics& dynamics, const Vector& x,
                                    const Matrix& directions, double rounding) {
  return growth_at(dynamics, dynamics.position_of(x), x, &FieldDynamics::velocity, directions,
                   rounding);
}

std::optional<Growth> linear_growth_in_w(FieldDynamics& dynamics, const Vector& w,
                                         const Matrix& directions, double rounding) {
  return growth_at(dynamics, w, w, &FieldDynamics::drift, directions, rounding);
}

double room_around(const Rest& rest, const std::vector<Rest>& rests) {
  double room = kInfinity;
  for (const Rest& other : rests) {
    if (&other != &rest) room = std::min(room, (other.x - rest.x).norm());
  }
  return room;
}

Task probe_undecided(FieldDynamics& dynamics, std::vector<Rest>& rests) {
  // So many are samples of a continuum, where every probe would be spent in vain.
  if (std::ranges::count(rests, Stability::undecided, &Rest::stability) > 12) co_return;
  for (Rest& rest : rests) {
    if (rest.stability != Stability::undecided) continue;
    const double distance = std::min(0.01, room_around(rest, rests) / 30);
    Random random(0, Purpose::search);
    Stability found = Stability::attracting;
    for (int probe = 0, in_vain = 0; probe < 10 && in_vain < 3 && found != Stability::unstable;
         ++probe) {
      const Stability one = probed(dynamics, rest.x, distance, random);
      if (one != Stability::attracting) found = one;
      if (one == Stability::undecided) ++in_vain;
      co_yield 0;
    }
    rest.stability = found;
  }
}

}  // namespace saddle
