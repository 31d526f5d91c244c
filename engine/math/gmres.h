#pragma once

#include "engine/base/types.h"

namespace saddle {

/// Solves Ax = b from products with A alone (Saad and Schultz 1986). It never restarts, so it ends
/// within n steps, and in a few when A is near the identity.
class Gmres {
 public:
  void solve(const auto& times, const Vector& b, View x) {
    const Index n = b.size();
    basis_.resize(n, n + 1);
    triangle_.resize(n + 1, n);
    rotations_.resize(n);
    residual_.setZero(n + 1);
    residual_[0] = b.norm();
    basis_.col(0) = b.normalized();
    Index k = 0;
    for (const double enough = 1e-14 * residual_[0]; k < n && std::abs(residual_[k]) > enough;
         ++k) {
      times(basis_.col(k), basis_.col(k + 1));
      orthogonalise(k);
      eliminate(k);
    }
    x.setZero();
    while (k-- > 0) {
      const double weight = residual_[k] / triangle_(k, k);
      residual_.head(k) -= weight * triangle_.col(k).head(k);
      x += weight * basis_.col(k);
    }
  }

 private:
  void orthogonalise(Index k) {
    auto next = basis_.col(k + 1);
    for (Index i = 0; i <= k; ++i) {
      triangle_(i, k) = basis_.col(i).dot(next);
      next -= triangle_(i, k) * basis_.col(i);
    }
    triangle_(k + 1, k) = next.norm();
    next.normalize();
  }

  // A plane rotation is a product with a unit complex number.
  void eliminate(Index k) {
    const auto rotate = [&](auto&& column, Index i) {
      const Complex turned = Complex(column[i], column[i + 1]) * rotations_[i];
      column[i] = turned.real();
      column[i + 1] = turned.imag();
    };
    for (Index i = 0; i < k; ++i) rotate(triangle_.col(k), i);
    const Complex last(triangle_(k, k), -triangle_(k + 1, k));
    rotations_[k] = last / std::abs(last);
    rotate(triangle_.col(k), k);
    rotate(residual_, k);
  }

  Matrix basis_;
  Matrix triangle_;
  ComplexVector rotations_;
  Vector residual_;
};

}  // namespace saddle
