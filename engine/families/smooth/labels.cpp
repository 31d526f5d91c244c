#include "engine/families/smooth/labels.h"

#include "engine/families/smooth/zeros.h"
#include "engine/math/decompositions.h"
#include "engine/math/random.h"

namespace saddle {
namespace {

/// How much J changes over a distance, which is a share of w's own size.
Matrix change_in_jacobian(SmoothGame& game, const Vector& w, const Matrix& jacobian,
                          double distance) {
  const FreeVariables free(game, w);
  const Vector nearby =
      w + distance * (1 + w.norm()) * Random(0, Purpose::search).normals(w.size());
  const Matrix change = free.alone_in(jacobian_at(game, nearby) - jacobian, 0);
  return change.allFinite() ? change : Matrix(Matrix::Zero(w.size(), w.size()));
}

/// Whether a player's loss rises (1), falls (−1) or stays (0) along a direction. It goes by the
/// slope, which no constant in the loss can swamp.
int trend_along(SmoothGame& game, Slice own, const Vector& w, const Vector& direction,
                double size) {
  const double error = 10 * own.of(field_of(game, w)).norm();
  for (const double distance : {1e-3, 1e-2, 1e-1}) {
    Vector moved = w;
    own.of(moved) += distance * direction;
    const double slope = own.of(field_of(game, moved)).dot(direction);
    if (std::abs(slope) > error + 1e-14 * size * moved.norm()) return slope > 0 ? 1 : -1;
  }
  return 0;
}

/// Whether a player's loss is locally least in its own variables. Where its Hessian may be singular
/// the loss is probed, which settles the matter for one variable, or for a loss that is flat.
Verdict is_least(SmoothGame& game, Slice own, const Vector& w, const Matrix& jacobian,
                 const Matrix& change) {
  const double size = jacobian.middleRows(own.begin, own.size).norm();
  const double curvature =
      symmetric_eigenvalues(jacobian.block(own.begin, own.begin, own.size, own.size))[0];
  if (std::abs(curvature) > 0.1 * change.middleRows(own.begin, own.size).norm() + 1e-12 * size)
    return verdict_of(curvature > 0);
  bool flat = true;
  Random random(0, Purpose::search);
  for (Index probe = 0; probe < (own.size == 1 ? 1 : 4 * own.size + 16); ++probe) {
    const Vector direction = probe < own.size ? Vector(Vector::Unit(own.size, probe))
                                              : Vector(random.normals(own.size).normalized());
    for (const double sign : {1, -1}) {
      const int trend = trend_along(game, own, w, sign * direction, size);
      if (trend < 0) return Verdict::no;
      flat = flat && trend == 0;
    }
  }
  return flat || own.size == 1 ? Verdict::yes : Verdict::undecided;
}

Verdict is_local_nash(SmoothGame& game, const Vector& w, const Matrix& jacobian,
                      const Matrix& change) {
  Verdict verdict = Verdict::yes;
  for (const Slice own : game.players()) {
    const Verdict least = is_least(game, own, w, jacobian, change);
    if (least == Verdict::no) return least;
    if (least == Verdict::undecided) verdict = least;
  }
  return verdict;
}

}  // namespace

Mechanics mechanics_of(const Matrix& jacobian) {
  const double rounding = 1e-10 * jacobian.norm();
  if ((jacobian - jacobian.transpose()).norm() <= rounding) return Mechanics::potential;
  return (jacobian + jacobian.transpose()).norm() <= rounding ? Mechanics::hamiltonian
                                                              : Mechanics::mixed;
}

FixedPoint describe_fixed_point(SmoothGame& game, const Vector& w, bool conservative) {
  // A variable that a bound holds counts as one that is drawn straight back.
  const FreeVariables free(game, w);
  const Matrix within = free.within(jacobian_at(game, w));
  const Matrix jacobian = free.alone_in(jacobian_at(game, w), within.isZero(0) ? 1 : within.norm());
  const ComplexVector values = eigenvalues(jacobian);
  // Where J itself vanishes, its size a little way off sets the scale.
  const double rounding =
      1e-7 * std::max(jacobian.norm(), 1e-3 * change_in_jacobian(game, w, jacobian, 0.1).norm());
  // A zero of higher order is found only to a few digits, so J may be off by this much.
  const Matrix change = change_in_jacobian(game, w, jacobian, 1e-4);
  const double doubt = 10 * change.norm() + 1e-12 * jacobian.norm();
  const bool invertible = values.cwiseAbs().minCoeff() > rounding ||
                          (doubt < rounding && least_singular_value(jacobian) > doubt);
  const double slowest = values[values.size() - 1].real();
  const Verdict marginal = conservative && free.all() ? Verdict::no : Verdict::undecided;
  return {
      .w = w,
      .stable = invertible && symmetric_eigenvalues((jacobian + jacobian.transpose()) / 2)[0] >=
                                  -std::min(doubt, rounding / 10),
      .attracting = std::abs(slowest) > rounding ? verdict_of(slowest > 0) : marginal,
      .local_nash = is_local_nash(game, w, jacobian, change),
      .singular = !invertible,
      .eigenvalues = Spectrum::cleaned(free.all() ? values : eigenvalues(within), 1e-6 * rounding),
      .bounded = !free.all()};
}

}  // namespace saddle
