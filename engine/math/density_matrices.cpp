#include <cmath>

#include "engine/math/decompositions.h"
#include "engine/math/hermitian.h"
#include "engine/math/space.h"

namespace saddle {
namespace {

class DensityMatrices : public Space {
 public:
  explicit DensityMatrices(Index n)
      : Space(n, n * n), matrix_(n, n), product_(n, n), weights_(n), slopes_(n, n) {}

  // Subtracting the top eigenvalue keeps exp from overflowing.
  void gibbs(const ConstView& w, View x) override {
    to_matrix(w, matrix_);
    scores_.compute(matrix_);
    const Vector& values = scores_.values();
    const double top = values[dimension() - 1];
    for (Index i = 0; i < dimension(); ++i) weights_[i] = std::exp(values[i] - top);
    log_partition_ = top + std::log(weights_.sum());
    weights_ /= weights_.sum();
    compose(scores_.vectors(), weights_, x);
    slopes_known_ = false;
  }

  double eigenvalue_near(const ConstView& /*x*/, double target) const override {
    return nearest(weights_, target);
  }
  double log_partition() const override { return log_partition_; }

  void gibbs_derivative(const ConstView& x, const ConstView& v, View out) override {
    if (!slopes_known_) find_slopes();
    scale_in_basis(scores_.vectors(), slopes_, v, out);
    out -= x.dot(v) * x;
  }

  void centre(View u) const override { u.head(dimension()).array() -= u.head(dimension()).mean(); }

  Vector scores(const ConstView& x) override {
    Vector w = apply([](double p) { return std::log(p); }, x);
    centre(w);
    return w;
  }

  double top(const ConstView& u) override { return eigenvalues_of(u)[dimension() - 1]; }
  Vector spectrum(const ConstView& x) override { return eigenvalues_of(x); }

  Vector apply(const Function& f, const ConstView& x) override {
    solver_.compute(matrix_of(x));
    Vector out(size());
    compose(solver_.vectors(), solver_.values().unaryExpr(f), out);
    return out;
  }

  LinearMap derivative(const Slope& slope, const ConstView& x) override {
    solver_.compute(matrix_of(x));
    const Vector& values = solver_.values();
    const Matrix slopes = Matrix::NullaryExpr(
        dimension(), dimension(), [&](Index i, Index j) { return slope(values[i], values[j]); });
    return [this, slopes, basis = solver_.vectors()](const ConstView& v) {
      Vector out(size());
      scale_in_basis(basis, slopes, v, out);
      return out;
    };
  }

  LinearMap sandwich(const ConstView& a, const ConstView& b) const override {
    return [left = matrix_of(a), right = matrix_of(b)](const ConstView& v) {
      const ComplexMatrix half = left * matrix_of(v);
      return coordinates_of(half * right);
    };
  }

 private:
  const Vector& eigenvalues_of(const ConstView& x) {
    to_matrix(x, matrix_);
    solver_.compute(matrix_, false);
    return solver_.values();
  }

  void compose(const ComplexMatrix& basis, const Vector& values, View out) {
    product_ = basis * values.asDiagonal();
    matrix_.noalias() = product_ * basis.adjoint();
    to_coordinates(matrix_, out);
  }

  /// Daleckii–Krein: the derivative of a matrix function is U(slopes ∘ U†VU)U†.
  void scale_in_basis(const ComplexMatrix& basis, const Matrix& slopes, const ConstView& v,
                      View out) {
    to_matrix(v, matrix_);
    product_.noalias() = matrix_ * basis;
    matrix_.noalias() = basis.adjoint() * product_;
    matrix_.array() *= slopes.array();
    product_.noalias() = basis * matrix_;
    matrix_.noalias() = product_ * basis.adjoint();
    to_coordinates(matrix_, out);
  }

  /// (pᵢ − pⱼ)/(λᵢ − λⱼ), taken from the larger weight so that it neither cancels nor overflows.
  void find_slopes() {
    for (Index j = 0; j < dimension(); ++j) {
      for (Index i = 0; i <= j; ++i) {
        const double drop = scores_.values()[i] - scores_.values()[j];
        slopes_(i, j) = slopes_(j, i) = weights_[j] * (drop < 0 ? std::expm1(drop) / drop : 1);
      }
    }
    slopes_known_ = true;
  }

  HermitianSolver scores_;  // of the last Gibbs map
  HermitianSolver solver_;
  ComplexMatrix matrix_;
  ComplexMatrix product_;
  Vector weights_;
  Matrix slopes_;
  double log_partition_ = 0;
  bool slopes_known_ = false;
};

/// One qubit has closed forms: scores a·(X, Y, Z) give the Bloch vector tanh|a|·a/|a|.
class Qubit final : public DensityMatrices {
 public:
  Qubit() : DensityMatrices(2) {}

  void gibbs(const ConstView& w, View x) override {
    axis_ = traceless(w);
    mean_ = (w[0] + w[1]) / 2;
    length_ = std::sqrt(axis_.squaredNorm() / 2);
    shrink_ = tanh_over(length_);
    x.head<4>() = Eigen::Vector4d(0.5, 0.5, 0, 0) + shrink_ / 2 * axis_;
  }

  double eigenvalue_near(const ConstView& /*x*/, double target) const override {
    return (1 + std::copysign(shrink_ * length_, target - 0.5)) / 2;
  }

  double log_partition() const override {
    return mean_ + length_ + std::log1p(std::exp(-2 * length_));
  }

  // Across the axis the Bloch vector moves by tanh|a|/|a|, and along it by 1 − tanh²|a|.
  void gibbs_derivative(const ConstView& /*x*/, const ConstView& v, View out) override {
    const Eigen::Vector4d push = traceless(v);
    const double radius = shrink_ * length_;
    const double along = length_ > 1e-8 ? axis_.dot(push) / axis_.squaredNorm() : 0;
    out.head<4>() = (shrink_ * push + (1 - radius * radius - shrink_) * along * axis_) / 2;
  }

  void centre(View u) const override { u.head<4>() = traceless(u); }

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
  /// where that would cancel.
  static double tanh_over(double a) {
    const double square = a * a;
    if (a < 0.01) return 1 - square * (1.0 / 3 - square * (2.0 / 15 - square * 17 / 315));
    const double decay = std::exp(-2 * a);
    return (1 - decay) / ((1 + decay) * a);
  }

  Eigen::Vector4d axis_ = Eigen::Vector4d::Zero();
  double mean_ = 0;
  double length_ = 0;
  double shrink_ = 1;
};

}  // namespace

std::unique_ptr<Space> Space::density_matrices(Index dimension) {
  if (dimension == 2) return std::make_unique<Qubit>();
  return std::make_unique<DensityMatrices>(dimension);
}

}  // namespace saddle
