#include "engine/families/strategic/observable_reader.h"

#include <fmt/format.h>

#include "engine/families/strategic/complex_cells.h"
#include "engine/families/strategic/observables.h"
#include "engine/formula/pauli.h"
#include "engine/math/decompositions.h"
#include "engine/math/hermitian.h"

namespace saddle {
namespace {

constexpr Index kMaxOutcomes = 64;
// Entries are often typed or printed to a few digits, so near misses count as hits.
constexpr double kTypedTolerance = 1e-3;

class ObservableReader {
 public:
  using Builder = ObservableBuilder;

  explicit ObservableReader(const ObservableContext& context)
      : dimensions_(context.dimensions),
        bases_(context.bases),
        parameters_(context.parameters),
        seed_(context.seed),
        seeded_(context.seeded) {
    for (const Index n : dimensions_) size_ *= n;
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
    const PauliSum sum = node.placing([&] {
      return pauli_sum(read_formula(node, pauli_vocabulary(parameters_)), parameters_, qubits);
    });
    for (const auto& [word, weight] : sum) {
      if (!(std::abs(weight) <= kMaxMagnitude))
        node.refuse(fmt::format("the weight of {} is not a number below 1e15", word));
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
        outcome["operator"].refuse(fmt::format(
            "an operator of a measurement is positive, but this has the eigenvalue {:.3g}", least));
      }
      observable += read_constant(outcome["payoff"], parameters_) * effect;
      excess += effect;
    }
    if (const double miss = excess.cwiseAbs().maxCoeff(); miss > kTypedTolerance) {
      outcomes.refuse(fmt::format(
          "the operators of a measurement add up to the identity, but these miss it by {:.3g}",
          miss));
    }
    return [=] { return observable; };
  }

  Builder classical(const Node& node) {
    node.expect_keys({"classical", "bases"});
    expect_two_players(node);
    const Matrix payoffs =
        read_constant_rows(node["classical"], dimensions_[0], dimensions_[1], parameters_);
    if (node.has("bases")) {
      node["bases"].expect_list(2, 2, "bases");
      for (const Index i : {0, 1}) bases_[i] = basis(node["bases"].at(i), i);
    }
    return [payoffs, bases = bases_] { return classical_observable(payoffs, bases[0], bases[1]); };
  }

  ComplexMatrix basis(const Node& node, Index player) const {
    const Index n = dimensions_[player];
    if (node.json().is_object()) {
      ComplexMatrix columns = read_complex_matrix(node, n, parameters_);
      const ComplexMatrix products = columns.adjoint() * columns;
      if (!products.isIdentity(5 * kTypedTolerance))
        node.refuse("the columns of a basis must be orthonormal");
      orthonormalise(columns);
      return columns;
    }
    const std::string& name = node.text(kMaxLabel);
    Random random(seed_, Purpose::game, player, 1);
    seeded_ |= name == "random";
    if (name == "random") return random_unitary(n, random);
    if (auto columns = named_basis(name, n)) return *std::move(columns);
    node.refuse(in_quotes(name) +
                " is none of: standard, fourier, random, or one of X, Y and Z for each qubit");
  }

  Builder random(const Node& node, Index player) const {
    node.expect_keys({"random"});
    const bool planted = node["random"].one_of({"generic", "planted"}) == 1;
    seeded_ = true;
    if (planted) expect_two_players(node);
    return [=, seed = seed_, size = size_, dimensions = dimensions_] {
      Random random(seed, Purpose::game, player);
      ComplexMatrix observable = 2 * random_hermitian(size, random);
      if (!planted) return observable;
      const ComplexMatrix rho = random_state(dimensions[0], random);
      return with_equilibrium(std::move(observable), rho, random_state(dimensions[1], random));
    };
  }

  void expect_two_players(const Node& node) const {
    if (dimensions_.size() != 2) node.refuse("this recipe needs exactly two players");
  }

  const std::vector<Index>& dimensions_;
  std::vector<ComplexMatrix>& bases_;
  const Parameters& parameters_;
  std::uint64_t seed_;
  bool& seeded_;
  Index size_ = 1;
};

}  // namespace

ObservableBuilder read_observable(const Node& node, Index player,
                                  const ObservableContext& context) {
  return ObservableReader(context).read(node, player);
}

}  // namespace saddle
