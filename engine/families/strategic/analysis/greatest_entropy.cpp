#include "engine/families/strategic/analysis/complementarity.h"

namespace saddle {
namespace {

/// The weight that holds the equalities. A penalty needs no decision on their numerical rank.
constexpr double kPenalty = 1e12;

double log_slope(double a, double b) { return a == b ? 1 / a : std::log1p((a - b) / b) / (a - b); }

/// Newton's method for the entropy among equilibria. With P the support and Q = I − P, a change
/// z in (x, v) must keep x within P, each trace at 1, P·s at 0, and QsQ positive.
class Ascent {
 public:
  Ascent(const Complementarity& problem, const Vector& support, const Iterate& start)
      : problem_(problem),
        start_(start),
        support_(support),
        rest_(problem.identity() - support),
        change_(Vector::Zero(problem.size() + problem.players())) {
    const Index d = problem.size();
    leaving_ = Matrix::Identity(d, d) - problem.sandwich_matrix(support, support);
    loosening_ = product(problem.sandwich_matrix(support, problem.identity()), problem.slack_map());
  }

  void prepare() {
    const Index d = problem_.size();
    stiffness_ = product(loosening_.transpose(), loosening_);
    stiffness_.topLeftCorner(d, d) +=
        leaving_ + product(problem_.identities(), problem_.identities().transpose());
  }

  void restart() { change_.setZero(); }
  Vector x() const { return start_.x + change_.head(problem_.size()); }

  /// One damped step, with a logarithmic barrier of this weight on the slack. Returns its full
  /// size.
  double step(double barrier) {
    const Index d = problem_.size();
    const Vector inside = padded(x(), support_, rest_);
    Vector gradient = kPenalty * violation();
    Matrix hessian = kPenalty * stiffness_;
    gradient.head(d) += problem_.apply([](double p) { return std::log(p); }, inside);
    hessian.topLeftCorner(d, d) += problem_.derivative_matrix(log_slope, inside);

    const Matrix& map = problem_.slack_map();
    const Vector slack = padded(start_.slack + map * change_, rest_, support_);
    if (barrier > 0) {
      const Vector inverse = problem_.apply([](double p) { return 1 / p; }, slack) - support_;
      gradient -= barrier * (map.transpose() * inverse);
      add_product(map.transpose(), product(problem_.sandwich_matrix(inverse, inverse), map),
                  barrier, hessian);
    }
    const Vector direction = -LinearSolver(std::move(hessian)).solve(gradient);
    double room = problem_.room(inside, problem_.sandwich(support_, direction.head(d), support_));
    if (barrier > 0)
      room = std::min(room, problem_.room(slack, problem_.sandwich(rest_, map * direction, rest_)));
    if (room == 0) return 0;
    change_ += std::min(1.0, 0.9 * room) * direction;
    return direction.norm();
  }

 private:
  /// The block of a matrix within a projector, with the identity outside it.
  Vector padded(const Vector& matrix, const Vector& within, const Vector& outside) const {
    return problem_.sandwich(within, matrix, within) + outside;
  }

  // In factored form, so that rounding, which the penalty magnifies, stays out of the free
  // directions.
  Vector violation() const {
    const Index d = problem_.size();
    const Vector moved = change_.head(d);
    Vector sum = loosening_.transpose() * Vector(loosening_ * change_);
    sum.head(d) += leaving_ * Vector(leaving_ * moved) +
                   problem_.identities() * Vector(problem_.identities().transpose() * moved);
    return sum;
  }

  const Complementarity& problem_;
  Iterate start_;
  Vector support_;
  Vector rest_;
  Vector change_;
  Matrix leaving_;
  Matrix loosening_;
  Matrix stiffness_;
};

}  // namespace

Task maximise_entropy(const Complementarity& problem, const Vector& support, Iterate& point) {
  const double allowed_gap = problem.gap(point.x) + 2e-9;
  Ascent ascent(problem, support, point);
  co_yield 0;
  ascent.prepare();
  // The constraint on the slack is seldom active, so the first try has no barrier for it.
  for (const bool guarded : {false, true}) {
    ascent.restart();
    for (int decade = 2; decade <= (guarded ? 12 : 2); ++decade) {
      for (int iteration = 0; iteration < 30; ++iteration) {
        co_yield decade / 12.0;
        if (ascent.step(guarded ? std::pow(10.0, -decade) : 0) < 1e-9) break;
      }
    }
    if (problem.gap(ascent.x()) > allowed_gap) continue;
    if ((ascent.x() - point.x).norm() > 1e-9) point.x = ascent.x();
    break;
  }
}

}  // namespace saddle
