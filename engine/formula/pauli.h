#pragma once

#include <optional>

#include "engine/base/types.h"
#include "engine/formula/formula.h"

namespace saddle {

/// The real coefficient of each Pauli word. A word's first letter acts on the most significant
/// qubit.
using PauliSum = std::map<std::string, double>;

Vocabulary pauli_vocabulary(const Parameters& parameters);
/// Reads a formula such as `XX + a*YY` on so many qubits. A bare number multiplies the identity.
PauliSum pauli_sum(const Formula& formula, const Parameters& parameters, int qubits);
ComplexMatrix pauli_matrix(const PauliSum& sum, int qubits);
/// A Hermitian matrix on qubits as a formula, to 12 digits. None if it has more than `most` words.
std::optional<std::string> pauli_text(const ComplexMatrix& matrix, std::size_t most);

}  // namespace saddle
