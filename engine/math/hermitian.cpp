#include "engine/math/hermitian.h"

#include <bit>
#include <numbers>
#include <unsupported/Eigen/KroneckerProduct>

namespace saddle {

using std::numbers::sqrt2;

void to_coordinates(const ComplexMatrix& matrix, View coordinates) {
  Index next = matrix.rows();
  for (Index column = 0; column < matrix.rows(); ++column) {
    coordinates[column] = matrix(column, column).real();
    for (Index row = 0; row < column; ++row) {
      const Complex entry = (matrix(row, column) + std::conj(matrix(column, row))) * (sqrt2 / 2);
      coordinates[next++] = entry.real();
      coordinates[next++] = entry.imag();
    }
  }
}

Vector coordinates_of(const ComplexMatrix& matrix) {
  Vector coordinates(matrix.size());
  to_coordinates(matrix, coordinates);
  return coordinates;
}

void to_matrix(const ConstView& coordinates, ComplexMatrix& matrix) {
  Index next = matrix.rows();
  for (Index column = 0; column < matrix.rows(); ++column) {
    matrix(column, column) = coordinates[column];
    for (Index row = 0; row < column; ++row, next += 2) {
      matrix(row, column) = Complex(coordinates[next], coordinates[next + 1]) * (sqrt2 / 2);
      matrix(column, row) = std::conj(matrix(row, column));
    }
  }
}

ComplexMatrix matrix_of(const ConstView& coordinates) {
  const auto n = static_cast<Index>(std::lround(std::sqrt(coordinates.size())));
  ComplexMatrix matrix(n, n);
  to_matrix(coordinates, matrix);
  return matrix;
}

int qubits_in(Index n) {
  const auto dimension = static_cast<unsigned>(n);
  return std::has_single_bit(dimension) ? std::countr_zero(dimension) : 0;
}

// The reduced state has ρ₀₁ = (x − iy)/2 and ρ₀₀ − ρ₁₁ = z.
Eigen::Vector3d bloch_vector(const ConstView& state, Index n, int qubit) {
  const Index bit = n >> (qubit + 1);
  Eigen::Vector3d bloch = Eigen::Vector3d::Zero();
  for (Index row = 0; row < n; ++row) {
    if ((row & bit) != 0) continue;
    const Index entry = off_diagonal_index(n, row, row | bit);
    bloch += Eigen::Vector3d(sqrt2 * state[entry], -sqrt2 * state[entry + 1],
                             state[row] - state[row | bit]);
  }
  return bloch;
}

Vector qubit_state(const Eigen::Vector3d& bloch) {
  return Eigen::Vector4d((1 + bloch.z()) / 2, (1 - bloch.z()) / 2, bloch.x() / sqrt2,
                         -bloch.y() / sqrt2);
}

ComplexMatrix kronecker(const ComplexMatrix& left, const ComplexMatrix& right) {
  return Eigen::kroneckerProduct(left, right);
}

}  // namespace saddle
