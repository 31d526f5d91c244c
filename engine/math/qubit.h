#pragma once

#include <cmath>

#include "engine/math/density_matrices.h"

namespace saddle {

/// One qubit has closed forms.
class Qubit final : public DensityMatrices {
 public:
  Qubit() : DensityMatrices(2) {}

  void gibbs(const double* w, double* x) override { map_.gibbs(w, x); }
  double eigenvalue_near(double target) override {
    return (1 + std::copysign(map_.shrink * map_.length, target - 0.5)) / 2;
  }
  double log_partition() const override {
    return map_.mean + map_.length + std::log1p(std::exp(-2 * map_.length));
  }
  void gibbs_derivative(const double* v, double* out) override { map_.gibbs_derivative(v, out); }
  void descent(const double* u, double* xi) const override { map_.descent(u, xi); }
  double top(const ConstView& u) override { return map_.top(u.data()); }

  Vector spectrum(const ConstView& x) override {
    const double largest = top(x);
    return Eigen::Vector2d(x[0] + x[1] - largest, largest);
  }

 private:
  QubitMap<double> map_;
};

}  // namespace saddle
