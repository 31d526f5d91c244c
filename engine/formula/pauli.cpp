#include "engine/formula/pauli.h"

#include <fmt/format.h>

#include <array>
#include <bit>

#include "engine/math/scalar.h"

namespace saddle {
namespace {

/// The empty word marks a plain number.
bool is_scalar(const PauliSum& sum) { return sum.empty() || (sum.size() == 1 && sum.contains("")); }

PauliSum combine_sums(const Term& term, PauliSum a, PauliSum b) {
  if (term.op == Op::add || term.op == Op::subtract) {
    for (const auto& [word, weight] : b) a[word] = calculate(term.op, a[word], weight);
    return a;
  }
  if (term.op == Op::multiply && is_scalar(a)) std::swap(a, b);
  const bool linear = term.op == Op::multiply || term.op == Op::divide || term.op == Op::negate;
  if (!is_scalar(b) || (!linear && !is_scalar(a))) {
    refuse_term(term, "Pauli words can only be added, and multiplied or divided by numbers");
  }
  for (auto& [word, weight] : a) weight = calculate(term.op, weight, b[""]);
  return a;
}

// [A B; C D] = I⊗(A + D)/2 + X⊗(B + C)/2 + Y⊗i(B − C)/2 + Z⊗(A − D)/2. Returns false once the sum
// has more than `most` words.
bool add_words(PauliSum& sum, const std::string& start, const ComplexMatrix& matrix, double size,
               std::size_t most) {
  if (matrix.cwiseAbs2().maxCoeff() <= 1e-22 * size * size) return true;
  if (matrix.rows() == 1) {
    sum[start] = rounded_beside(matrix(0, 0).real(), size, 12);
    return sum.size() <= most;
  }
  const Index n = matrix.rows() / 2;
  const auto add = [&](char letter, Index column, Complex first, Complex second) {
    return add_words(
        sum, start + letter,
        first * matrix.block(0, column, n, n) + second * matrix.block(n, n - column, n, n), size,
        most);
  };
  return add('I', 0, 0.5, 0.5) && add('X', n, 0.5, 0.5) && add('Y', n, {0, 0.5}, {0, -0.5}) &&
         add('Z', 0, 0.5, -0.5);
}

}  // namespace

Vocabulary pauli_vocabulary(const Parameters& parameters) {
  Vocabulary vocabulary = Vocabulary::of(parameters);
  vocabulary.pauli = true;
  return vocabulary;
}

PauliSum pauli_sum(const Formula& formula, const Parameters& parameters, int qubits) {
  const auto leaf = [&](const Term& term) -> PauliSum {
    if (!is_pauli_word(term.word)) return {{"", constant_value(term, parameters)}};
    if (std::ssize(term.word) != qubits) {
      refuse_term(term, fmt::format("the Pauli word {} needs {} letters, one for each qubit",
                                    term.word, qubits));
    }
    return {{term.word, 1}};
  };
  auto sum = formula.fold<PauliSum>(leaf, combine_sums);
  if (auto scalar = sum.extract("")) sum[std::string(qubits, 'I')] += scalar.mapped();
  return sum;
}

// Y = iXZ, so a word takes |k⟩ to i^(its Ys) · (−1)^(bits of k under Y or Z) · |k xor flips⟩.
ComplexMatrix pauli_matrix(const PauliSum& sum, int qubits) {
  constexpr std::array<Complex, 4> powers_of_i{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  const unsigned size = 1U << qubits;
  ComplexMatrix matrix = ComplexMatrix::Zero(size, size);
  for (const auto& [word, weight] : sum) {
    unsigned flips = 0;
    unsigned signs = 0;
    for (const char letter : word) {
      flips = 2 * flips + (letter == 'X' || letter == 'Y' ? 1 : 0);
      signs = 2 * signs + (letter == 'Z' || letter == 'Y' ? 1 : 0);
    }
    for (unsigned k = 0; k < size; ++k) {
      matrix(k ^ flips, k) +=
          weight * powers_of_i[(std::popcount(flips & signs) + 2 * std::popcount(k & signs)) % 4];
    }
  }
  return matrix;
}

std::optional<std::string> pauli_text(const ComplexMatrix& matrix, std::size_t most) {
  PauliSum sum;
  if (!add_words(sum, "", matrix, std::sqrt(matrix.cwiseAbs2().maxCoeff()), most)) return {};
  std::string text;
  for (const auto& [word, weight] : sum) {
    text += weight < 0 ? text.empty() ? "-" : " - " : text.empty() ? "" : " + ";
    text += std::abs(weight) == 1 ? word : fmt::format("{}*{}", std::abs(weight), word);
  }
  return text.empty() ? "0" : text;
}

}  // namespace saddle
