#include "engine/families/strategic/analysis/complementarity.h"

namespace saddle {
namespace {

constexpr int kMaxIterations = 60;
constexpr double kEnoughGap = 1e-13;

/// Newton's equations for XS = μI at one iterate, in the symmetrisation of Helmberg, Kojima and
/// Monteiro: ds + sym(S·dX·X⁻¹) = target. They are not reduced, which would square their condition.
class NewtonSystem {
 public:
  NewtonSystem(const Complementarity& problem, const Iterate& at)
      : problem_(problem),
        at_(at),
        inverse_(problem.apply([](double p) { return 1 / p; }, at.x)),
        solver_(matrix()) {}

  const Vector& inverse() const { return inverse_; }

  Iterate solve(const Vector& target) const {
    Vector right = Vector::Zero(problem_.size() + problem_.players());
    right.head(problem_.size()) = target;
    const Vector change = solver_.solve(right);
    return {change.head(problem_.size()), problem_.slack_map() * change};
  }

  double room(const Iterate& direction) const {
    return std::min(problem_.room(at_.x, direction.x), problem_.room(at_.slack, direction.slack));
  }

 private:
  Matrix matrix() const {
    const Index d = problem_.size();
    Matrix system = Matrix::Zero(d + problem_.players(), d + problem_.players());
    system.topRows(d) = problem_.slack_map();
    system.topLeftCorner(d, d) += problem_.sandwich_matrix(at_.slack, inverse_);
    system.bottomLeftCorner(problem_.players(), d) = problem_.identities().transpose();
    return system;
  }

  const Complementarity& problem_;
  const Iterate& at_;
  Vector inverse_;
  LinearSolver solver_;
};

/// One predictor-corrector step (Mehrotra 1992). Returns false if rounding leaves no room to move.
bool advance(const Complementarity& problem, Iterate& at) {
  const NewtonSystem system(problem, at);
  const Iterate guess = system.solve(-at.slack);
  const double reach = std::min(1.0, system.room(guess));
  const double gap = at.x.dot(at.slack);
  const double shrink = (at.x + reach * guess.x).dot(at.slack + reach * guess.slack) / gap;
  // Some centring in every step keeps the eigenvectors, not only the gap, accurate.
  const double mu = std::max(shrink * shrink, 0.02) * gap / problem.identity().sum();

  const Iterate direction = system.solve(mu * system.inverse() - at.slack -
                                         problem.sandwich(guess.slack, guess.x, system.inverse()));
  const double length = std::min(1.0, (0.9 + 0.09 * reach) * system.room(direction));
  if (!(length > 1e-6)) return false;
  at.x += length * direction.x;
  at.slack += length * direction.slack;
  return true;
}

}  // namespace

// One Levenberg–Marquardt step for XS + SX = 0 at fixed traces. The damping keeps it from moving
// along the set of equilibria.
void sharpen(const Complementarity& problem, Iterate& point) {
  const Index d = problem.size();
  const Vector identity = problem.identity();
  Matrix slopes = product(problem.sandwich_matrix(point.x, identity), problem.slack_map());
  slopes.leftCols(d) += problem.sandwich_matrix(point.slack, identity);
  Matrix normal = product(slopes.transpose(), slopes);
  normal.topLeftCorner(d, d) += product(problem.identities(), problem.identities().transpose());
  normal.diagonal().array() += 1e-13;
  const Vector change =
      LinearSolver(std::move(normal))
          .solve(slopes.transpose() * problem.sandwich(point.slack, point.x, identity));
  const Iterate next{point.x - change.head(d), point.slack - problem.slack_map() * change};
  if (problem.gap(next.x) < problem.gap(point.x) + 1e-11) point = next;
}

Task follow_central_path(const Complementarity& problem, Iterate& best) {
  const Vector gains = problem.gains(problem.uniform());
  Iterate at{problem.uniform(), (problem.top(gains) + 1) * problem.identity() - gains};
  best = at;
  double least = kInfinity;
  for (int iteration = 0; iteration < kMaxIterations && least > kEnoughGap; ++iteration) {
    co_yield std::clamp(std::log(least) / std::log(kEnoughGap), 0.0, 1.0);
    if (!advance(problem, at)) break;
    const double gap = std::max(at.x.dot(at.slack), problem.gap(at.x));
    if (gap < least) {
      least = gap;
      best = at;
    } else if (least < 1e-11) {
      break;
    }
  }
}

}  // namespace saddle
