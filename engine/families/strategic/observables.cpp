#include "engine/families/strategic/observables.h"

#include <numbers>

#include "engine/math/decompositions.h"
#include "engine/math/hermitian.h"
#include "engine/math/space.h"

namespace saddle {
namespace {

ComplexMatrix fourier_basis(Index n) {
  const auto size = static_cast<double>(n);
  return ComplexMatrix::NullaryExpr(n, n, [=](Index i, Index j) {
    return std::polar(1 / std::sqrt(size),
                      2 * std::numbers::pi * static_cast<double>(i * j % n) / size);
  });
}

ComplexMatrix pauli_basis(std::string_view word) {
  ComplexMatrix basis = ComplexMatrix::Ones(1, 1);
  for (const char letter : word) {
    const Complex phase = letter == 'X' ? Complex(1, 0) : Complex(0, 1);
    ComplexMatrix qubit = ComplexMatrix::Identity(2, 2);
    if (letter != 'Z') qubit = ComplexMatrix{{1, 1}, {phase, -phase}} * std::sqrt(0.5);
    basis = kronecker(basis, qubit);
  }
  return basis;
}

}  // namespace

ComplexMatrix random_hermitian(Index n, Random& random) {
  return matrix_of(random.normals(n * n) / (2 * std::sqrt(n)));
}

ComplexMatrix random_unitary(Index n, Random& random) {
  ComplexMatrix columns(n, n);
  for (Complex& entry : columns.reshaped()) {
    const double real = random.normal();
    entry = {real, random.normal()};
  }
  orthonormalise(columns);
  return columns;
}

ComplexMatrix random_state(Index n, Random& random, double boldness) {
  Vector state(n * n);
  const Vector scores = boldness * coordinates_of(random_hermitian(n, random));
  Space::density_matrices(n)->mirror(scores.data(), state.data());
  return matrix_of(state);
}

std::optional<ComplexMatrix> named_basis(std::string_view name, Index n) {
  if (name == "standard") return ComplexMatrix::Identity(n, n);
  if (name == "fourier") return fourier_basis(n);
  const bool is_word = !name.empty() && name.find_first_not_of("XYZ") == std::string_view::npos;
  if (!is_word || std::ssize(name) != qubits_in(n)) return std::nullopt;
  return pauli_basis(name);
}

ComplexMatrix classical_observable(const Matrix& payoffs, const ComplexMatrix& alice,
                                   const ComplexMatrix& bob) {
  ComplexMatrix observable = ComplexMatrix::Zero(payoffs.size(), payoffs.size());
  for (Index i = 0; i < payoffs.rows(); ++i) {
    const ComplexMatrix weighted = bob * payoffs.row(i).asDiagonal();
    observable += kronecker(alice.col(i) * alice.col(i).adjoint(), weighted * bob.adjoint());
  }
  return observable;
}

ComplexMatrix with_equilibrium(ComplexMatrix observable, const ComplexMatrix& rho,
                               const ComplexMatrix& sigma) {
  const Index n = rho.rows();
  const Index m = sigma.rows();
  ComplexMatrix on_alice(n, n);
  ComplexMatrix on_bob = ComplexMatrix::Zero(m, m);
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j < n; ++j) {
      const auto block = observable.block(i * m, j * m, m, m);
      on_alice(i, j) = block.cwiseProduct(sigma.transpose()).sum();
      on_bob += rho(j, i) * block;
    }
  }
  observable -= kronecker(on_alice, ComplexMatrix::Identity(m, m)) +
                kronecker(ComplexMatrix::Identity(n, n), on_bob);
  return observable;
}

}  // namespace saddle
