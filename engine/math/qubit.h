#pragma once

#include <cmath>

#include "engine/math/density_matrices.h"

namespace saddle {

/// One qubit has closed forms.
class Qubit final : public DensityMatrices {
 public:
  Qubit() : DensityMatrices(2) {}

  void mirror(const double* w, double* x) override { map_.mirror(w, x); }
  double eigenvalue_near(double target) override {
    return (1 + std::copysign(map_.shrink * map_.length, target - 0.5)) / 2;
  }
  double conjugate() const override {
    return map_.mean + map_.length + std::log1p(std::exp(-2 * map_.length));
  }
  void mirror_derivative(const double* v, double* out) override { map_.mirror_derivative(v, out); }
  void descent(const double* u, double* xi) const override { map_.descent(u, xi); }
  double top(const ConstView& u) override { return map_.top(u.data()); }

  Vector spectrum(const ConstView& x) override {
    const double largest = top(x);
    return Eigen::Vector2d(x[0] + x[1] - largest, largest);
  }

  // The eigenvalues are the mean of the diagonal, less and plus the length of the rest.
  void change_scores(const Change& change, const double* x, double* out) override {
    const double mean = (x[0] + x[1]) / 2;
    const std::array<double, 4> rest{x[0] - mean, x[1] - mean, x[2], x[3]};
    const double length = map_.top(rest.data());
    Eigen::Vector2d values(mean - length, mean + length);
    change(values);
    const double scale = length > 0 ? (values[1] - values[0]) / (2 * length) : 0;
    for (int k = 0; k < 4; ++k) out[k] = scale * rest[k] + (k < 2 ? values.mean() : 0);
  }

 private:
  QubitMap<double> map_;
};

}  // namespace saddle
