#pragma once

#include <memory>

#include "engine/base/types.h"

// Eigen's decompositions are slow to compile and large in wasm, so each is instantiated here, once.
namespace saddle {

/// A Hermitian matrix as U·diag(values)·U†, values ascending. Reusing one avoids allocation.
class HermitianSolver {
 public:
  HermitianSolver();
  explicit HermitianSolver(const ComplexMatrix& matrix);
  ~HermitianSolver();

  void compute(const ComplexMatrix& matrix, bool with_vectors = true);
  const Vector& values() const;
  const ComplexMatrix& vectors() const;

 private:
  struct Workspace;
  std::unique_ptr<Workspace> workspace_;
};

/// The least and greatest eigenvalue of a Hermitian matrix, however large.
Interval spectral_range(const ComplexMatrix& matrix);
/// Ascending.
Vector symmetric_eigenvalues(const Matrix& matrix);
/// The root of a symmetric matrix, with any negative eigenvalue taken as zero.
Matrix square_root(const Matrix& matrix);
/// Sorted by falling real part. NaN if the iteration fails.
ComplexVector eigenvalues(const Matrix& matrix);
/// The greatest modulus among them.
double spectral_radius(const Matrix& matrix);

/// Makes the columns orthonormal, in order, and returns the log of the volume that they spanned.
template <class S>
double orthonormalise(MatrixOf<S>& columns) {
  double log_volume = 0;
  for (Index j = 0; j < columns.cols(); ++j) {
    for (Index i = 0; i < j; ++i)
      columns.col(j) -= columns.col(i).dot(columns.col(j)) * columns.col(i);
    const double length = columns.col(j).norm();
    columns.col(j) /= length;
    log_volume += std::log(length);
  }
  return log_volume;
}

}  // namespace saddle
