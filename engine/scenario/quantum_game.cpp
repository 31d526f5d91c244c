#include <format>

#include "engine/formula/pauli.h"
#include "engine/games/observables.h"
#include "engine/math/hermitian.h"
#include "engine/scenario/game_spec.h"

namespace saddle {
namespace {

constexpr Index kMaxOutcomes = 64;
// Entries are often typed or printed to a few digits, so near misses count as hits.
constexpr double kTypedTolerance = 1e-3;

/// Checks each form of an observable at once, and returns the way to build it later.
class ObservableReader {
 public:
  using Builder = std::function<ComplexMatrix()>;

  ObservableReader(StrategicSpec& spec, const Parameters& parameters, std::uint64_t seed)
      : spec_(spec), parameters_(parameters), seed_(seed) {
    for (const Index n : spec.dimensions) size_ *= n;
  }

  Builder read(const Node& node, Index player) {
    if (node.has("measurement")) return measurement(node);
    if (node.has("classical")) return classical(node);
    if (node.has("random")) return random(node, player);
    return plain(node);
  }

 private:
  Builder plain(const Node& node) const {
    if (node.json().is_object())
      return [matrix = read_hermitian_matrix(node, size_, parameters_)] { return matrix; };
    const int qubits = qubits_in(size_);
    if (qubits == 0) node.refuse("a Pauli sum needs dimensions that are powers of two");
    const PauliSum sum =
        node.placing([&] { return pauli_sum(node.formula(), parameters_, qubits); });
    for (const auto& [word, weight] : sum) {
      if (!(std::abs(weight) <= Node::kMaxMagnitude))
        node.refuse(std::format("the weight of {} is not a number below 1e15", word));
    }
    return [=] { return pauli_matrix(sum, qubits); };
  }

  // R = Σ v(a)·Rₐ, where the Rₐ are positive and add up to the identity.
  Builder measurement(const Node& node) const {
    node.expect_keys({"measurement"});
    const Node outcomes = node["measurement"];
    ComplexMatrix observable = ComplexMatrix::Zero(size_, size_);
    ComplexMatrix excess = -ComplexMatrix::Identity(size_, size_);
    for (Index a = 0, count = outcomes.expect_list(1, kMaxOutcomes, "outcomes"); a < count; ++a) {
      const Node outcome = outcomes.at(a);
      outcome.expect_keys({"operator", "payoff"});
      const ComplexMatrix effect = plain(outcome["operator"])();
      if (const double least = spectral_range(effect).low; least < -kTypedTolerance) {
        outcome["operator"].refuse(std::format(
            "an operator of a measurement is positive, but this has the eigenvalue {:.3g}", least));
      }
      observable += outcome["payoff"].constant(parameters_) * effect;
      excess += effect;
    }
    if (const double miss = excess.cwiseAbs().maxCoeff(); miss > kTypedTolerance) {
      outcomes.refuse(std::format(
          "the operators of a measurement add up to the identity, but these miss it by {:.3g}",
          miss));
    }
    return [=] { return observable; };
  }

  Builder classical(const Node& node) {
    node.expect_keys({"classical", "bases"});
    expect_two_players(node);
    const Matrix payoffs =
        node["classical"].constant_rows(spec_.dimensions[0], spec_.dimensions[1], parameters_);
    if (node.has("bases")) {
      node["bases"].expect_list(2, 2, "bases");
      for (const Index i : {0, 1}) spec_.bases[i] = basis(node["bases"].at(i), i);
    }
    return [payoffs, bases = spec_.bases] {
      return classical_observable(payoffs, bases[0], bases[1]);
    };
  }

  ComplexMatrix basis(const Node& node, Index player) const {
    const Index n = spec_.dimensions[player];
    if (node.json().is_object()) {
      ComplexMatrix columns = read_complex_matrix(node, n, parameters_);
      const ComplexMatrix products = columns.adjoint() * columns;
      if (!products.isIdentity(5 * kTypedTolerance))
        node.refuse("the columns of a basis must be orthonormal");
      orthonormalise(columns);
      return columns;
    }
    const std::string& name = node.text(kMaxLabel);
    if (name == "standard") return ComplexMatrix::Identity(n, n);
    if (name == "fourier") return fourier_basis(n);
    Random random(seed_, Purpose::game, player, 1);
    if (name == "random") return random_unitary(n, random);
    if (name.empty() || name.find_first_not_of("XYZ") != std::string::npos ||
        std::ssize(name) != qubits_in(n)) {
      node.refuse(in_quotes(name) +
                  " is none of: standard, fourier, random, or one of X, Y and Z for each qubit");
    }
    return pauli_basis(name);
  }

  Builder random(const Node& node, Index player) const {
    node.expect_keys({"random"});
    const bool planted = node["random"].one_of({"generic", "planted"}) == 1;
    if (planted) expect_two_players(node);
    return [=, seed = seed_, size = size_, dimensions = spec_.dimensions] {
      Random random(seed, Purpose::game, player);
      ComplexMatrix observable = 2 * random_hermitian(size, random);
      if (!planted) return observable;
      const ComplexMatrix rho = random_state(dimensions[0], random);
      return with_equilibrium(std::move(observable), rho, random_state(dimensions[1], random));
    };
  }

  void expect_two_players(const Node& node) const {
    if (spec_.dimensions.size() != 2) node.refuse("this recipe needs exactly two players");
  }

  StrategicSpec& spec_;
  const Parameters& parameters_;
  std::uint64_t seed_;
  Index size_ = 1;
};

std::vector<Index> read_dimensions(const Node& node, Index most_players) {
  std::vector<Index> dimensions;
  Index joint = 1;
  for (Index i = 0, count = node.expect_list(2, most_players, "dimensions"); i < count; ++i) {
    const double n = node.at(i).number();
    if (n < 2 || n > kMaxDimension || n != std::floor(n)) {
      node.at(i).refuse(std::format("a dimension is a whole number from 2 to {}", kMaxDimension));
    }
    joint *= dimensions.emplace_back(static_cast<Index>(n));
  }
  if (joint > kMaxJointDimension)
    node.refuse(std::format("the product of the dimensions is at most {}", kMaxJointDimension));
  return dimensions;
}

}  // namespace

ComplexMatrix read_complex_matrix(const Node& node, Index size, const Parameters& parameters) {
  node.expect_keys({"re", "im"});
  ComplexMatrix matrix = node["re"].constant_rows(size, size, parameters).cast<Complex>();
  if (node.has("im")) matrix.imag() = node["im"].constant_rows(size, size, parameters);
  return matrix;
}

ComplexMatrix read_hermitian_matrix(const Node& node, Index size, const Parameters& parameters) {
  const ComplexMatrix matrix = read_complex_matrix(node, size, parameters);
  Index row = 0;
  Index column = 0;
  const double worst = (matrix - matrix.adjoint()).cwiseAbs2().maxCoeff(&row, &column);
  if (worst > 1e-12 * matrix.cwiseAbs2().maxCoeff()) {
    node.refuse(
        std::format("the matrix is not Hermitian: the entry in row {0}, column {1} is not the "
                    "conjugate of that in row {1}, column {0}",
                    row + 1, column + 1));
  }
  return (matrix + matrix.adjoint()) / 2;
}

Json complex_matrix_json(const ComplexMatrix& matrix) {
  return {{"re", to_rows(matrix.real())}, {"im", to_rows(matrix.imag())}};
}

GameSpec read_quantum_game(const Node& node, const Parameters& parameters, std::uint64_t seed) {
  const bool general = node.has("observables");
  node.expect_keys({"kind", "dims", general ? "observables" : "observable", "players"});
  StrategicSpec spec{.dimensions = read_dimensions(node["dims"], general ? kMaxPlayers : 2)};
  const Index count = std::ssize(spec.dimensions);
  std::vector<Index> sizes;
  for (const Index n : spec.dimensions) {
    spec.bases.emplace_back(ComplexMatrix::Identity(n, n));
    sizes.push_back(n * n);
  }
  for (const auto& [name, value] : parameters) {
    if (is_pauli_word(name))
      throw Refusal("parameters." + name, "in a quantum game this name is a Pauli word");
  }

  ObservableReader reader(spec, parameters, seed);
  std::vector<ObservableReader::Builder> builders;
  if (general) node["observables"].expect_list(count, count, "observables, one for each player,");
  for (Index i = 0; i < (general ? count : 1); ++i) {
    builders.push_back(reader.read(general ? node["observables"].at(i) : node["observable"], i));
  }
  spec.build = [builders = std::move(builders), dimensions = spec.dimensions] {
    std::vector<ComplexMatrix> observables;
    observables.reserve(builders.size());
    for (const auto& build : builders) observables.push_back(build());
    return quantum_tensors(dimensions, observables);
  };
  return {Kind::quantum, node.json(), read_player_names(node, count), slices_of(sizes),
          std::move(spec)};
}

}  // namespace saddle
