#include "engine/math/roots.h"

#include "engine/math/linear_solver.h"

namespace saddle {

std::optional<Vector> find_root(const Equations& equations, Vector guess, int most_iterations) {
  Vector residual = equations.residual(guess);
  double damping = 1e-4;
  for (int iteration = 0; iteration < most_iterations && damping < 1e6 && residual.allFinite();
       ++iteration) {
    const Matrix jacobian = equations.jacobian(guess);
    // A residual that is small only because everything has flattened out, as far along a sigmoid,
    // is no zero.
    if (residual.norm() <= equations.rounding * jacobian.norm() * (1 + guess.norm())) return guess;
    Matrix normal = product(jacobian.transpose(), jacobian);
    normal.diagonal().array() += damping * normal.diagonal().maxCoeff();
    const Vector next = guess - LinearSolver(normal).solve(jacobian.transpose() * residual);
    const Vector next_residual = equations.residual(next);
    const bool better = next_residual.squaredNorm() < residual.squaredNorm();
    damping = better ? std::max(damping / 10, 1e-15) : std::max(damping * 30, 1e-8);
    if (!better) continue;
    // Where the Jacobian vanishes at the zero too, steps shrink only geometrically.
    if ((next - guess).norm() < 1e-11 && next_residual.norm() < 1e-15) return next;
    guess = next;
    residual = next_residual;
  }
  return std::nullopt;
}

Matrix differenced(const std::function<Vector(const Vector&)>& function, const Vector& at,
                   double h) {
  Matrix derivative(at.size(), at.size());
  for (Index j = 0; j < at.size(); ++j) {
    const Vector move = h * Vector::Unit(at.size(), j);
    derivative.col(j) = (function(at + move) - function(at - move)) / (2 * h);
  }
  return derivative;
}

}  // namespace saddle
