#pragma once

#include <functional>
#include <optional>

#include "engine/base/types.h"

namespace saddle {

struct Equations {
  std::function<Vector(const Vector&)> residual;
  std::function<Matrix(const Vector&)> jacobian;
};

/// A zero near a guess, by Levenberg–Marquardt, which also copes with a singular Jacobian.
std::optional<Vector> find_root(const Equations& equations, Vector guess, int most_iterations);

}  // namespace saddle
