#pragma once

#include <optional>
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
/// The columns of the basis `standard` or `fourier`, or of one with a letter X, Y or Z for each
/// qubit: their eigenvectors, the +1 vector of each first. None for any other name.
std::optional<ComplexMatrix> named_basis(std::string_view name, Index n);

/// R = Σ Pᵢⱼ |vᵢ⟩⟨vᵢ|⊗|wⱼ⟩⟨wⱼ|, with the vᵢ and wⱼ as columns.
ComplexMatrix classical_observable(const Matrix& payoffs, const ComplexMatrix& alice,
                                   const ComplexMatrix& bob);
/// R − Φ(σ)⊗I − I⊗Φ†(ρ), of which (ρ, σ) is a fully mixed equilibrium.
ComplexMatrix with_equilibrium(ComplexMatrix observable, const ComplexMatrix& rho,
                               const ComplexMatrix& sigma);

}  // namespace saddle
