#include "engine/math/density_matrices.h"

#include <cmath>
#include <numeric>

#include "engine/math/hermitian.h"

namespace saddle {

DensityMatrices::DensityMatrices(Index n)
    : Space(n, n * n), exponential_(n), matrix_(n, n), product_(n, n), weights_(n), slopes_(n, n) {}

void DensityMatrices::mirror(const double* w, double* x) {
  exponential_.compute(w, x);
  w_ = w;
  x_ = x;
  slopes_known_ = false;
}

double DensityMatrices::eigenvalue_near(double target) {
  return nearest(eigenvalues_of(Vector::Map(x_, size())), target);
}

void DensityMatrices::mirror_derivative(const double* v, double* out) {
  if (!slopes_known_) find_slopes();
  const auto push = Vector::Map(v, size());
  const auto x = Vector::Map(x_, size());
  scale_in_basis(scores_.vectors(), slopes_, push, Vector::Map(out, size()));
  Vector::Map(out, size()) -= x.dot(push) * x;
}

void DensityMatrices::descent(const double* u, double* xi) const {
  const double mean = std::accumulate(u, u + dimension(), 0.0) / static_cast<double>(dimension());
  for (Index i = 0; i < dimension(); ++i) xi[i] = mean - u[i];
  for (Index i = dimension(); i < size(); ++i) xi[i] = -u[i];
}

Vector DensityMatrices::scores(const ConstView& x) {
  Vector w = apply([](double p) { return std::log(p); }, x);
  w.head(dimension()).array() -= w.head(dimension()).mean();
  return w;
}

void DensityMatrices::change_spectrum(const Change& change, const double* x, double* out) {
  to_matrix(Vector::Map(x, size()), matrix_);
  solver_.compute(matrix_);
  change(changed_ = solver_.values());
  compose(solver_.vectors(), changed_, Vector::Map(out, size()));
}

Space::LinearMap DensityMatrices::derivative(const Slope& slope, const ConstView& x) {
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

Space::LinearMap DensityMatrices::sandwich(const ConstView& a, const ConstView& b) const {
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

const Vector& DensityMatrices::eigenvalues_of(const ConstView& x) {
  to_matrix(x, matrix_);
  solver_.compute(matrix_, false);
  return solver_.values();
}

void DensityMatrices::compose(const ComplexMatrix& basis, const Vector& values, View out) {
  product_ = basis * values.asDiagonal();
  matrix_.noalias() = product_ * basis.adjoint();
  to_coordinates(matrix_, out);
}

// Daleckii–Krein: the derivative of a matrix function is U(slopes ∘ U†VU)U†.
void DensityMatrices::scale_in_basis(const ComplexMatrix& basis, const Matrix& slopes,
                                     const ConstView& v, View out) {
  to_matrix(v, matrix_);
  product_.noalias() = matrix_ * basis;
  matrix_.noalias() = basis.adjoint() * product_;
  matrix_.array() *= slopes.array();
  product_.noalias() = basis * matrix_;
  matrix_.noalias() = product_ * basis.adjoint();
  to_coordinates(matrix_, out);
}

// (pᵢ − pⱼ)/(λᵢ − λⱼ), taken from the larger weight so that it neither cancels nor overflows.
void DensityMatrices::find_slopes() {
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

}  // namespace saddle
