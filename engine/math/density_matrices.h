#pragma once

#include "engine/math/decompositions.h"
#include "engine/math/exponential.h"
#include "engine/math/space.h"

namespace saddle {

/// Density matrices of any dimension, in Hermitian coordinates.
class DensityMatrices : public Space {
 public:
  explicit DensityMatrices(Index n);

  void mirror(const double* w, double* x) override;
  double eigenvalue_near(double target) override;
  double conjugate() const override { return exponential_.log_trace(); }
  void mirror_derivative(const double* v, double* out) override;
  void descent(const double* u, double* xi) const override;
  Vector scores(const ConstView& x) override;

  double top(const ConstView& u) override { return eigenvalues_of(u)[dimension() - 1]; }
  Vector spectrum(const ConstView& x) override { return eigenvalues_of(x); }
  void change_spectrum(const Change& change, const double* x, double* out) override;
  LinearMap derivative(const Slope& slope, const ConstView& x) override;
  LinearMap sandwich(const ConstView& a, const ConstView& b) const override;

 private:
  const Vector& eigenvalues_of(const ConstView& x);
  void compose(const ComplexMatrix& basis, const Vector& values, View out);
  void scale_in_basis(const ComplexMatrix& basis, const Matrix& slopes, const ConstView& v,
                      View out);
  void find_slopes();

  NormalisedExponential exponential_;
  const double* w_ = nullptr;
  const double* x_ = nullptr;
  HermitianSolver scores_;  // of w_, once slopes are asked for
  HermitianSolver solver_;
  ComplexMatrix matrix_;
  ComplexMatrix product_;
  Vector weights_;
  Vector changed_;
  Matrix slopes_;
  bool slopes_known_ = false;
};

}  // namespace saddle
