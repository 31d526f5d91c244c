#include <cmath>
#include <numeric>

#include "engine/math/decompositions.h"
#include "engine/math/exponential.h"
#include "engine/math/hermitian.h"
#include "engine/math/space.h"

namespace saddle {
namespace {

class DensityMatrices : public Space {
 public:
  explicit DensityMatrices(Index n)
      : Space(n, n * n),
        exponential_(n),
        matrix_(n, n),
        product_(n, n),
        weights_(n),
        slopes_(n, n) {}

  void gibbs(const double* w, double* x) override {
    exponential_.compute(w, x);
    w_ = w;
    x_ = x;
    slopes_known_ = false;
  }

  double eigenvalue_near(double target) override {
    return nearest(eigenvalues_of(Vector::Map(x_, size())), target);
  }
  double log_partition() const override { return exponential_.log_trace(); }

  void gibbs_derivative(const double* v, double* out) override {
    if (!slopes_known_) find_slopes();
    const auto push = Vector::Map(v, size());
    const auto x = Vector::Map(x_, size());
    scale_in_basis(scores_.vectors(), slopes_, push, Vector::Map(out, size()));
    Vector::Map(out, size()) -= x.dot(push) * x;
  }

  void descent(const double* u, double* xi) const override {
    const double mean = std::accumulate(u, u + dimension(), 0.0) / static_cast<double>(dimension());
    for (Index i = 0; i < dimension(); ++i) xi[i] = mean - u[i];
    for (Index i = dimension(); i < size(); ++i) xi[i] = -u[i];
  }

  Vector scores(const ConstView& x) override {
    Vector w = apply([](double p) { return std::log(p); }, x);
    w.head(dimension()).array() -= w.head(dimension()).mean();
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
      // Most calls are on a basis matrix, which has one or two entries.
      const ComplexMatrix middle = matrix_of(v);
      ComplexMatrix sum = ComplexMatrix::Zero(left.rows(), left.rows());
      for (Index j = 0; j < middle.cols(); ++j) {
        if (!middle.col(j).isZero(0))
          sum.noalias() += ComplexVector(left * middle.col(j)) * right.row(j);
      }
      return coordinates_of(sum);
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
    to_matrix(Vector::Map(w_, size()), matrix_);
    scores_.compute(matrix_);
    weights_ = (scores_.values().array() - scores_.values().maxCoeff()).max(-700).exp();
    weights_ /= weights_.sum();
    for (Index j = 0; j < dimension(); ++j) {
      for (Index i = 0; i <= j; ++i) {
        const double drop = scores_.values()[i] - scores_.values()[j];
        slopes_(i, j) = slopes_(j, i) = weights_[j] * (drop < 0 ? std::expm1(drop) / drop : 1);
      }
    }
    slopes_known_ = true;
  }

  NormalisedExponential exponential_;
  const double* w_ = nullptr;
  const double* x_ = nullptr;
  HermitianSolver scores_;  // of w_, once slopes are asked for
  HermitianSolver solver_;
  ComplexMatrix matrix_;
  ComplexMatrix product_;
  Vector weights_;
  Matrix slopes_;
  bool slopes_known_ = false;
};

/// One qubit has closed forms: scores a·(X, Y, Z) give the Bloch vector tanh|a|·a/|a|.
class Qubit final : public DensityMatrices {
 public:
  Qubit() : DensityMatrices(2) {}

  void gibbs(const double* w, double* x) override {
    axis_ = traceless(w);
    mean_ = (w[0] + w[1]) / 2;
    length_ = std::sqrt(axis_.squaredNorm() / 2);
    shrink_ = tanh_over(length_);
    Eigen::Vector4d::Map(x) = Eigen::Vector4d(0.5, 0.5, 0, 0) + shrink_ / 2 * axis_;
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
