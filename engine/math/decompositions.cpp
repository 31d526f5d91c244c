#include "engine/math/decompositions.h"

#include <Eigen/Eigenvalues>
#include <algorithm>

#include "engine/math/random.h"

namespace saddle {
namespace {

/// Null if the iteration fails. The solver is kept, since for a small matrix its memory would take
/// longer than its work.
const ComplexVector* unsorted_eigenvalues(const Matrix& matrix) {
  static Eigen::EigenSolver<Matrix> solver;
  return solver.compute(matrix, false).info() == Eigen::Success ? &solver.eigenvalues() : nullptr;
}

}  // namespace

struct HermitianSolver::Workspace : Eigen::SelfAdjointEigenSolver<ComplexMatrix> {};

HermitianSolver::HermitianSolver() : workspace_(std::make_unique<Workspace>()) {}
HermitianSolver::HermitianSolver(const ComplexMatrix& matrix) : HermitianSolver() {
  compute(matrix);
}
HermitianSolver::~HermitianSolver() = default;

void HermitianSolver::compute(const ComplexMatrix& matrix, bool with_vectors) {
  workspace_->compute(matrix, with_vectors ? Eigen::ComputeEigenvectors : Eigen::EigenvaluesOnly);
}
const Vector& HermitianSolver::values() const { return workspace_->eigenvalues(); }
const ComplexMatrix& HermitianSolver::vectors() const { return workspace_->eigenvectors(); }

// Lanczos iteration with full reorthogonalisation: exact up to 100 rows, and right to rounding at
// the ends of the spectrum beyond, at a hundredth of the cost of diagonalising 1024 rows.
Interval spectral_range(const ComplexMatrix& matrix) {
  const Index most = std::min<Index>(matrix.rows(), 100);
  ComplexMatrix basis(matrix.rows(), most);
  Matrix tridiagonal = Matrix::Zero(most, most);
  ComplexVector next = Random(0, Purpose::search).normals(matrix.rows()).cast<Complex>();
  Index size = 0;
  while (size < most) {
    if (size > 0) tridiagonal(size, size - 1) = tridiagonal(size - 1, size) = next.norm();
    basis.col(size) = next.normalized();
    next.noalias() = matrix * basis.col(size);
    tridiagonal(size, size) = basis.col(size).dot(next).real();
    const double before = next.norm();
    ++size;
    for (Index i = 0; i < 2 * size; ++i)
      next -= basis.col(i % size).dot(next) * basis.col(i % size);
    if (next.norm() <= 1e-14 * before) break;
  }
  const Vector values = symmetric_eigenvalues(tridiagonal.topLeftCorner(size, size));
  return {values[0], values[size - 1]};
}

Vector symmetric_eigenvalues(const Matrix& matrix) {
  HermitianSolver solver;
  solver.compute(matrix.cast<Complex>(), false);
  return solver.values();
}

Matrix square_root(const Matrix& matrix) {
  const HermitianSolver solver(matrix.cast<Complex>());
  const ComplexMatrix scaled =
      solver.vectors() * solver.values().cwiseMax(0).cwiseSqrt().asDiagonal();
  const ComplexMatrix root = scaled * solver.vectors().adjoint();
  return root.real();
}

ComplexVector eigenvalues(const Matrix& matrix) {
  if (matrix.size() == 0) return {};
  const ComplexVector* const found = unsorted_eigenvalues(matrix);
  if (found == nullptr) return ComplexVector::Constant(matrix.rows(), kAbsent);
  ComplexVector values = *found;
  std::ranges::stable_sort(values, std::greater{}, [](Complex z) { return z.real(); });
  return values;
}

double spectral_radius(const Matrix& matrix) {
  const ComplexVector* const values = unsorted_eigenvalues(matrix);
  return values != nullptr
             ? std::abs(std::ranges::max(*values, {}, [](Complex z) { return std::norm(z); }))
             : kAbsent;
}

}  // namespace saddle
