#include "engine/families/smooth/zeros.h"

#include "engine/math/decompositions.h"
#include "engine/math/linear_solver.h"
#include "engine/math/random.h"
#include "engine/math/roots.h"

namespace saddle {
namespace {

/// The Jacobian of `field_of`.
Matrix slopes_of(SmoothGame& game, const Vector& w) {
  if (!game.bounds().any()) return jacobian_at(game, w);
  const Vector inside = game.bounds().clipped(w);
  const Vector limited = field_of(game, w);
  Vector xi(w.size());
  game.field(inside, xi);
  Matrix slopes = jacobian_at(game, inside);
  for (Index i = 0; i < w.size(); ++i) {
    if (inside[i] != w[i]) slopes.col(i).setZero();
    if (limited[i] != xi[i]) slopes.row(i) = Vector::Unit(w.size(), i);
  }
  return slopes;
}

/// What brings each equation to the size of the others, so that no loss's scale matters.
Vector equation_weights(const Vector& xi, const Matrix& jacobian, const Vector& w) {
  const Eigen::ArrayXd sizes = jacobian.rowwise().norm() + xi.cwiseAbs() / (1 + w.norm());
  return (sizes > 1e-150).select(sizes.inverse(), 1);
}

/// At a zero Newton's step is short. Along a tail it stays long, until the slope is lost to
/// rounding.
bool is_zero(SmoothGame& game, const Vector& w) {
  const Vector xi = field_of(game, w);
  const bool saturated = game.saturated();
  const Matrix jacobian = slopes_of(game, w);
  const double shortest = (saturated ? 1e-10 : 1e-6) * (1 + w.norm());
  if (!jacobian.allFinite() ||
      !(xi.array().abs() <= shortest * jacobian.rowwise().norm().array()).all())
    return false;
  return !saturated ||
         least_singular_value(equation_weights(xi, jacobian, w).asDiagonal() * jacobian) > 1e-6;
}

/// A zero of higher order is found only to a few digits, and most of them are at round numbers.
Vector roundest(SmoothGame& game, const Vector& w, const Vector& weights) {
  const Matrix slopes = weights.asDiagonal() * slopes_of(game, w);
  const bool flat = game.size() <= 32 && least_singular_value(slopes) < 1e-5 * slopes.norm();
  const double residual = weights.cwiseProduct(field_of(game, w)).norm();
  for (int digits = flat ? 1 : 4; digits <= 4; ++digits) {
    const double unit = std::pow(10, digits);
    Vector round = (w * unit).array().round() / unit;
    if (weights.cwiseProduct(field_of(game, round)).norm() <= residual) return round;
  }
  return w;
}

// At a zero of higher order an equation flattens as it is solved, so it is weighed and solved
// again.
std::optional<Vector> solved(SmoothGame& game, const Vector& guess,
                             const std::function<bool(const Vector&)>& is_known) {
  std::optional<Vector> w = guess;
  for (int pass = 0; pass < 4; ++pass) {
    const Vector weights = equation_weights(field_of(game, *w), slopes_of(game, *w), *w);
    w = find_root(
        {[&](const Vector& at) -> Vector { return weights.cwiseProduct(field_of(game, at)); },
         [&](const Vector& at) -> Matrix { return weights.asDiagonal() * slopes_of(game, at); }},
        *w, game.size() > 32 ? 30 : 150);
    if (!w || w->norm() > 1e15) return std::nullopt;
    if (is_known(*w)) return w;
    w = onto_bounds(game.bounds(), roundest(game, *w, weights));
    if (is_zero(game, *w)) return w;
  }
  return std::nullopt;
}

bool is_same_point(const Vector& a, const Vector& b) {
  return (a - b).norm() < 1e-9 * (1 + b.norm());
}

}  // namespace

Vector field_of(Game<double>& game, const Vector& w) {
  Vector xi(w.size());
  const Bounds& bounds = game.bounds();
  game.field(bounds.clipped(w), xi);
  for (Index i = 0; i < bounds.low.size(); ++i)
    xi[i] = std::clamp(xi[i], w[i] - bounds.high[i], w[i] - bounds.low[i]);
  return xi;
}

Vector onto_bounds(const Bounds& bounds, Vector w) {
  for (Index i = 0; i < bounds.low.size(); ++i) {
    for (const double bound : {bounds.low[i], bounds.high[i]}) {
      if (std::abs(w[i] - bound) < 1e-9 * (1 + std::abs(w[i]))) w[i] = bound;
    }
  }
  return bounds.clipped(w);
}

FreeVariables::FreeVariables(Game<double>& game, const Vector& w) : size_(w.size()) {
  Vector xi = Vector::Zero(size_);
  if (game.bounds().any()) game.field(w, xi);
  for (Index i = 0; i < size_; ++i) {
    if (!game.bounds().holds(i, w[i], -xi[i])) free_.push_back(i);
  }
}

Matrix FreeVariables::alone_in(const Matrix& matrix, double diagonal) const {
  if (all()) return matrix;
  Matrix whole = diagonal * Matrix::Identity(size_, size_);
  whole(free_, free_) = within(matrix);
  return whole;
}

void FreeVariables::keep(View entries) const {
  for (Index i = 0; i < size_ && !all(); ++i) {
    if (!std::ranges::binary_search(free_, i)) entries[i] = 0;
  }
}

// The symmetric matrix [0 J; Jᵀ 0] has the eigenvalues ±σ.
double least_singular_value(const Matrix& matrix) {
  const Index n = matrix.rows();
  Matrix both = Matrix::Zero(2 * n, 2 * n);
  both.topRightCorner(n, n) = matrix;
  both.bottomLeftCorner(n, n) = matrix.transpose();
  return symmetric_eigenvalues(both)[n];
}

bool is_linear(SmoothGame& game) {
  const Vector w = Random(0, Purpose::search).normals(game.size());
  const Matrix jacobian = jacobian_at(game, w);
  return !game.has_kinks() && !game.bounds().any() && !game.saturated() &&
         jacobian == jacobian_at(game, Vector(-2 * w));
}

std::optional<Vector> zero_near(SmoothGame& game, const Vector& guess) {
  return solved(game, guess, [](const Vector&) { return false; });
}

const KnownZeros::Zero* KnownZeros::near(const Vector& guess) {
  for (const Zero& zero : known_) {
    if (leads_to(zero, guess)) return &zero;
  }
  const auto known_at = [&](const Vector& w) -> const Zero* {
    const auto same =
        std::ranges::find_if(known_, [&](const Zero& zero) { return is_same_point(w, zero.w); });
    return same == known_.end() ? nullptr : &*same;
  };
  const std::optional<Vector> w = solved(game_, guess, known_at);
  if (!w) return nullptr;
  if (const Zero* const known = known_at(*w)) return known;
  if (known_.size() == kMost) known_.pop_back();
  return &add(*w);
}

KnownZeros::KnownZeros(SmoothGame game, const KnownZeros* similar) : game_(std::move(game)) {
  for (std::size_t k = 0; similar != nullptr && k < similar->known_.size(); ++k) {
    const Vector& w = similar->known_[k].w;
    if ((field_of(game_, w).array() == 0).all() && !game_.saturated()) add(w);
  }
}

const KnownZeros::Zero& KnownZeros::add(const Vector& w) {
  const LinearSolver solver(slopes_of(game_, w));
  const auto solve = [&](const Vector& v, Vector& out) { out = solver.solve(v); };
  Zero& zero =
      known_.emplace_back(w, Vector(std::ssize(game_.players())), matrix_of_map(w.size(), solve));
  game_.losses(w, zero.losses);
  return zero;
}

// Newton's method, with the Jacobian held at the zero, must close in on it quickly.
bool KnownZeros::leads_to(const Zero& zero, const Vector& guess) {
  at_ = guess;
  xi_.resize(guess.size());
  double distance = (at_ - zero.w).norm();
  for (int pass = 0; pass < 3 && !is_same_point(at_, zero.w); ++pass) {
    if (game_.bounds().any()) xi_ = field_of(game_, at_);
    else game_.field(at_, xi_);
    at_.noalias() -= zero.inverse.lazyProduct(xi_);
    if (const double before = std::exchange(distance, (at_ - zero.w).norm());
        !(distance < before / 2))
      return false;
  }
  return true;
}

}  // namespace saddle
