#pragma once

#include <cmath>

#include "engine/math/density_matrices.h"

namespace saddle {

/// One qubit has closed forms: scores a·(X, Y, Z) give the Bloch vector tanh|a|·a/|a|.
class Qubit final : public DensityMatrices {
 public:
  Qubit() : DensityMatrices(2) {}

  void gibbs(const double* w, double* x) override {
    const Eigen::Vector4d axis = traceless(w);
    const double length = std::sqrt(axis.squaredNorm() / 2);
    const double shrink = tanh_over(length);
    Eigen::Vector4d::Map(x) = Eigen::Vector4d(0.5, 0.5, 0, 0) + shrink / 2 * axis;
    axis_ = axis;
    mean_ = (w[0] + w[1]) / 2;
    length_ = length;
    shrink_ = shrink;
  }

  double eigenvalue_near(double target) override {
    return (1 + std::copysign(shrink_ * length_, target - 0.5)) / 2;
  }

  double log_partition() const override {
    return mean_ + length_ + std::log1p(std::exp(-2 * length_));
  }

  // Across the axis the Bloch vector moves by tanh|a|/|a|, and along it by 1 − tanh²|a|.
  void gibbs_derivative(const double* v, double* out) override {
    const Eigen::Vector4d push = traceless(v);
    const double radius = shrink_ * length_;
    const double along = length_ > 1e-8 ? axis_.dot(push) / axis_.squaredNorm() : 0;
    Eigen::Vector4d::Map(out) =
        (shrink_ * push + (1 - radius * radius - shrink_) * along * axis_) / 2;
  }

  void descent(const double* u, double* xi) const override {
    Eigen::Vector4d::Map(xi) = -traceless(u);
  }

  double top(const ConstView& u) override {
    return (u[0] + u[1]) / 2 + std::sqrt(traceless(u).squaredNorm() / 2);
  }

  Vector spectrum(const ConstView& x) override {
    const double largest = top(x);
    return Eigen::Vector2d(x[0] + x[1] - largest, largest);
  }

 private:
  static Eigen::Vector4d traceless(const auto& u) {
    const double half = (u[0] - u[1]) / 2;
    return {half, -half, u[2], u[3]};
  }

  /// tanh(a)/a by one exp, which is several times faster than tanh. The series covers the range
  /// where that would cancel, and beyond 19 tanh rounds to 1.
  static double tanh_over(double a) {
    const double square = a * a;
    if (a < 0.01) return 1 - square * (1.0 / 3 - square * (2.0 / 15 - square * 17 / 315));
    if (a > 19) return 1 / a;
    const double decay = std::exp(-2 * a);
    return (1 - decay) / ((1 + decay) * a);
  }

  Eigen::Vector4d axis_ = Eigen::Vector4d::Zero();
  double mean_ = 0;
  double length_ = 0;
  double shrink_ = 1;
};

}  // namespace saddle
