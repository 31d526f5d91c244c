#pragma once

#include <functional>
#include <optional>

#include "engine/base/types.h"

namespace saddle {

struct Equations {
  std::function<Vector(const Vector&)> residual;
  std::function<Matrix(const Vector&)> jacobian;
  double rounding = 1e-14;  ///< Of the residual, as a share of the Jacobian.
};

/// A zero near a guess, by Levenberg–Marquardt, which also copes with a singular Jacobian.
std::optional<Vector> find_root(const Equations& equations, Vector guess, int most_iterations);

/// The derivative of a function, by central differences. It is for finding and judging rest points,
/// and no rule steps by it.
Matrix differenced(const std::function<Vector(const Vector&)>& function, const Vector& at,
                   double h);

}  // namespace saddle
