#pragma once

#include "engine/base/types.h"

// A Hermitian n×n matrix is n² real coordinates in a basis that is orthonormal under Tr AB: first
// the diagonal, then √2·Re and √2·Im of each entry above it, column by column.
namespace saddle {

/// Where the real part of entry (row, column), row < column, is. The imaginary part follows.
inline Index off_diagonal_index(Index n, Index row, Index column) {
  return n + column * (column - 1) + 2 * row;
}

/// Writes the coordinates of the Hermitian part of a matrix.
void to_coordinates(const ComplexMatrix& matrix, View coordinates);
Vector coordinates_of(const ComplexMatrix& matrix);
/// Fills a matrix that already has its size.
void to_matrix(const ConstView& coordinates, ComplexMatrix& matrix);
ComplexMatrix matrix_of(const ConstView& coordinates);

/// The number of qubits in dimension n, or 0 if n is not a power of two.
int qubits_in(Index n);
/// (⟨X⟩, ⟨Y⟩, ⟨Z⟩) of one qubit of a state, the others traced out. Qubit 0 is most significant.
Eigen::Vector3d bloch_vector(const ConstView& state, Index n, int qubit = 0);
/// The state (I + r·(X, Y, Z))/2.
Vector qubit_state(const Eigen::Vector3d& bloch);

ComplexMatrix kronecker(const ComplexMatrix& left, const ComplexMatrix& right);

}  // namespace saddle
