#include "engine/scenario/observable_forms.h"

#include <fmt/format.h>

#include <numeric>

#include "engine/families/strategic/observable_reader.h"
#include "engine/families/strategic/observables.h"
#include "engine/formula/pauli.h"
#include "engine/math/decompositions.h"
#include "engine/math/hermitian.h"
#include "engine/math/scalar.h"

namespace saddle {
namespace {

/// As many as a formula has room for.
constexpr std::size_t kMostWords = 4096;

Json rounded_rows(const Matrix& matrix, double size) {
  return to_rows(matrix.unaryExpr([=](double entry) { return rounded_beside(entry, size, 12); }));
}

Json negated_cells(Json cells) {
  if (!cells.is_structured()) return cells == "0" ? cells : negated(cells);
  for (Json& part : cells) part = negated_cells(part);
  return cells;
}

/// ⟨vᵢ⊗wⱼ|R|vᵢ⊗wⱼ⟩, for the vectors of two named bases.
Matrix diagonal_table(const ComplexMatrix& observable, const Dimensions& dimensions,
                      const std::array<std::string, 2>& bases) {
  Vector diagonal = observable.diagonal().real();
  if (bases[0] != "standard" || bases[1] != "standard") {
    const ComplexMatrix vectors =
        kronecker(*named_basis(bases[0], dimensions[0]), *named_basis(bases[1], dimensions[1]));
    diagonal =
        vectors.conjugate().cwiseProduct(observable.lazyProduct(vectors)).colwise().sum().real();
  }
  return diagonal.reshaped(dimensions[1], dimensions[0]).transpose();
}

}  // namespace

ObservableForm form_of(const Json& observable) {
  using enum ObservableForm;
  for (const ObservableForm marked : {measurement, classical, random, re}) {
    if (observable.contains(name_of(marked))) return marked;
  }
  return pauli;
}

Index joint_size(const Dimensions& dimensions) {
  return std::reduce(dimensions.begin(), dimensions.end(), Index{1}, std::multiplies());
}

std::vector<std::string> basis_names(Index dimension) {
  std::vector<std::string> names{"standard", "fourier"};
  for (const char letter : std::string_view(qubits_in(dimension) > 0 ? "XY" : ""))
    names.emplace_back(qubits_in(dimension), letter);
  return names;
}

Json random_observable(bool planted) { return {{"random", planted ? "planted" : "generic"}}; }

Json rounded_matrix_json(const ComplexMatrix& matrix) {
  const double size = std::sqrt(matrix.cwiseAbs2().maxCoeff());
  Json json{{"re", rounded_rows(matrix.real(), size)}};
  if (!matrix.imag().isZero(1e-12 * size) && size > 0)
    json["im"] = rounded_rows(matrix.imag(), size);
  return json;
}

ComplexMatrix ObservableWriter::matrix(const Json& observable, const Parameters& parameters) const {
  std::vector<ComplexMatrix> bases;
  for (const Index n : dimensions_) bases.emplace_back(ComplexMatrix::Identity(n, n));
  bool seeded = false;
  return read_observable(Node(observable, ""), player_,
                         {dimensions_, parameters, edit_.before.seed(), bases, seeded})();
}

ComplexMatrix ObservableWriter::evaluated(const Json& observable) {
  try {
    return matrix(observable, {});
  } catch (const Refusal&) {
    edit_.remark(
        "The payoff now holds its parameters' values, and no longer follows their sliders.");
    return matrix(observable, edit_.before.parameters());
  }
}

Json ObservableWriter::written_as(ObservableForm form, const Json& observable) {
  if (form == form_of(observable)) return observable;
  switch (form) {
    case ObservableForm::re: return rounded_matrix_json(evaluated(observable));
    case ObservableForm::measurement: return measurement(observable);
    case ObservableForm::classical: return classical(observable);
    case ObservableForm::random:
      if (observable != "0") edit_.remark("A random payoff has replaced yours.");
      return random_observable(dimensions_.size() == 2);
    case ObservableForm::pauli:
      if (const auto text = pauli_text(evaluated(observable), kMostWords)) return *text;
      throw Refusal(
          "", fmt::format("As a Pauli sum this payoff would have over {} terms.", kMostWords));
  }
  std::unreachable();
}

Json ObservableWriter::as_operator(const Json& observable) {
  const ObservableForm form = form_of(observable);
  if (form == ObservableForm::pauli || form == ObservableForm::re) return observable;
  const ComplexMatrix value = evaluated(observable);
  const auto text = qubits_in(value.rows()) > 0 ? pauli_text(value, 16) : std::nullopt;
  return text ? Json(*text) : rounded_matrix_json(value);
}

Json ObservableWriter::opposite(const Json& observable) {
  if (form_of(observable) != ObservableForm::classical)
    return negated_cells(as_operator(observable));
  Json table = observable;
  table["classical"] = negated_cells(table["classical"]);
  return table;
}

// For any m ≥ ‖R‖, the operators (1 ± R/m)/2 are a measurement, and payoffs ±m give R back.
Json ObservableWriter::measurement(const Json& observable) {
  const Json plain = as_operator(observable);
  const ComplexMatrix value =
      plain.is_object() ? evaluated(plain) : matrix(plain, edit_.before.parameters());
  const Interval range = spectral_range(value);
  const double norm = std::max(-range.low, range.high);
  const double nearest = three_digits(norm);
  const double bound = norm == 0                      ? 1
                       : nearest >= norm * (1 - 1e-9) ? nearest
                                                      : three_digits(1.01 * norm);
  Json outcomes = Json::array();
  for (const double sign : {1, -1}) {
    const Json effect =
        plain.is_object()
            ? rounded_matrix_json(
                  (ComplexMatrix::Identity(value.rows(), value.rows()) + sign / bound * value) / 2)
            : Json(fmt::format("(1 {} ({})/{})/2", sign > 0 ? '+' : '-', cell_text(plain), bound));
    outcomes.push_back({{"operator", effect}, {"payoff", sign * bound}});
  }
  return {{"measurement", outcomes}};
}

// The table holds R's diagonal in a pair of bases: of those with names, the pair that keeps most.
Json ObservableWriter::classical(const Json& observable) {
  const ComplexMatrix value = evaluated(observable);
  const auto tried = [&](int player) {
    return value.rows() <= 64 ? basis_names(dimensions_[player])
                              : std::vector<std::string>{"standard"};
  };
  Matrix best;
  Json bases;
  for (const std::string& first : tried(0)) {
    for (const std::string& second : tried(1)) {
      const Matrix table = diagonal_table(value, dimensions_, {first, second});
      if (best.size() > 0 && table.norm() <= best.norm() + 1e-9 * value.norm()) continue;
      best = table;
      bases = Json::array({first, second});
    }
  }
  if (best.norm() < (1 - 1e-12) * value.norm())
    edit_.remark(
        "A table holds only the part of R that is diagonal in the players' bases, so the rest was "
        "removed.");
  return {{"classical", rounded_rows(best, value.norm())}, {"bases", bases}};
}

}  // namespace saddle
