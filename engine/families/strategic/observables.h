#pragma once

#include <vector>

#include "engine/math/random.h"

// Ways to make the matrices of a quantum game.
namespace saddle {

/// Gaussian, with eigenvalues roughly within ±1.
ComplexMatrix random_hermitian(Index n, Random& random);
/// Haar-distributed.
ComplexMatrix random_unitary(Index n, Random& random);
/// exp(bH)/Tr exp(bH) for a random H: off centre, and inside the states.
ComplexMatrix random_state(Index n, Random& random, double boldness = 1);
ComplexMatrix fourier_basis(Index n);
/// The eigenvectors of a word in X, Y and Z, the +1 vector of each letter first.
ComplexMatrix pauli_basis(std::string_view word);

/// R = Σ Pᵢⱼ |vᵢ⟩⟨vᵢ|⊗|wⱼ⟩⟨wⱼ|, with the vᵢ and wⱼ as columns.
ComplexMatrix classical_observable(const Matrix& payoffs, const ComplexMatrix& alice,
                                   const ComplexMatrix& bob);
/// R − Φ(σ)⊗I − I⊗Φ†(ρ), of which (ρ, σ) is a fully mixed equilibrium.
ComplexMatrix with_equilibrium(ComplexMatrix observable, const ComplexMatrix& rho,
                               const ComplexMatrix& sigma);

}  // namespace saddle
