#include "engine/families/strategic/quantum_spec.h"

#include <fmt/format.h>

#include "engine/families/strategic/complex_cells.h"
#include "engine/families/strategic/observable_reader.h"
#include "engine/families/strategic/observables.h"
#include "engine/formula/pauli.h"
#include "engine/math/hermitian.h"
#include "engine/math/scalar.h"
#include "engine/math/space.h"

namespace saddle {
namespace {

std::vector<Index> read_dimensions(const Node& node, Index most_players) {
  std::vector<Index> dimensions;
  Index joint = 1;
  for (Index i = 0, count = node.expect_list(2, most_players, "dimensions"); i < count; ++i) {
    const double n = node.at(i).number();
    if (n < 2 || n > kMaxDimension || n != std::floor(n)) {
      node.at(i).refuse(fmt::format("a dimension is a whole number from 2 to {}", kMaxDimension));
    }
    joint *= dimensions.emplace_back(static_cast<Index>(n));
  }
  if (joint > kMaxJointDimension)
    node.refuse(fmt::format("the product of the dimensions is at most {}", kMaxJointDimension));
  return dimensions;
}

Vector read_density(const Node& node, Index n, const Parameters& parameters, Random random) {
  if (node.json().is_string()) {
    node.one_of({"random"});
    return coordinates_of(random_state(n, random, 2.5));
  }
  if (n == 2 && node.json().is_array()) {
    const Vector bloch = read_constants(node, 3, parameters);
    if (bloch.norm() > 1.002)
      node.refuse(
          fmt::format("this lies outside the Bloch ball: its length is {:.4g}", bloch.norm()));
    return qubit_state(bloch);
  }
  const Vector state = coordinates_of(read_hermitian_matrix(node, n, parameters));
  return scaled_to_one(node, state, state.head(n).sum(), "the trace is");
}

/// Lifts eigenvalues of 0 to a millionth, and says whether there were any.
bool move_inside(const Node& node, Index n, View state) {
  const auto space = Space::density_matrices(n);
  const double least = space->spectrum(state)[0];
  if (least < -0.002)
    node.refuse(fmt::format("a state has no negative eigenvalue, but this has {:.3g}", least));
  if (least > 1e-12) return false;
  state = space->apply([](double p) { return p > 1e-12 ? p : 1e-6; }, state);
  state /= state.head(n).sum();
  return true;
}

Coordinate diagonal(const std::string& owner, int player, Index state) {
  return {StrategicSpec::share_column(player, state),
          fmt::format("{}|{}⟩", owner, state),
          player,
          {0, 1}};
}

}  // namespace

QuantumSpec::QuantumSpec(const Node& node, const Parameters& parameters, std::uint64_t seed) {
  const bool general = node.has("observables");
  node.expect_keys({"kind", "dims", general ? "observables" : "observable", "players"});
  dimensions = read_dimensions(node["dims"], general ? kMaxPlayers : 2);
  std::vector<Index> sizes;
  for (const Index n : dimensions) {
    bases.emplace_back(ComplexMatrix::Identity(n, n));
    sizes.push_back(n * n);
  }
  slices = slices_of(sizes);
  can = {.scores = true,
         .basis_free = true,
         .observable_dimension = general ? 0 : dimensions[0] * dimensions[1]};
  json = node.json();
  for (const auto& [name, value] : parameters) {
    if (is_pauli_word(name))
      throw Refusal("parameters." + name, "in a quantum game this name is a Pauli word");
  }

  const Node written = node[general ? "observables" : "observable"];
  if (general) written.expect_list(count(), count(), "observables, one for each player,");
  std::vector<ObservableBuilder> builders;
  for (Index i = 0; i < (general ? count() : 1); ++i)
    builders.push_back(read_observable(general ? written.at(i) : written, i,
                                       {dimensions, parameters, seed, bases, seeded}));
  read_names(node);
  build_ = [builders = std::move(builders), dimensions = dimensions] {
    std::vector<ComplexMatrix> observables;
    observables.reserve(builders.size());
    for (const auto& build : builders) observables.push_back(build());
    return quantum_tensors(dimensions, observables);
  };
}

void QuantumSpec::read_player(const Node& node, int player, const Parameters& parameters,
                              std::uint64_t seed, Start& start) const {
  auto own = slices[player].of(start.x);
  own = read_density(node, dimensions[player], parameters, Random(seed, Purpose::start, player));
  start.seeded |= node.json().is_string();
  start.moved_inside |= move_inside(node, dimensions[player], own);
}

Json QuantumSpec::player_json(const ConstView& x) const {
  return x.size() == 4 ? to_list(bloch_vector(x, 2)) : complex_matrix_json(matrix_of(x));
}

Json QuantumSpec::off_centre_player(int player, Random& random) const {
  if (dimensions[player] > 2) return "random";
  return to_list((0.6 * random.normals(3).normalized()).unaryExpr(&three_decimals));
}

std::string QuantumSpec::bloch_column(int player, int qubit, int axis) {
  return numbered(numbered(std::string(1, "xyz"[axis]), player), qubit);
}

std::vector<Coordinate> QuantumSpec::coordinates() const {
  std::vector<Coordinate> all;
  // Symbols number the qubits, and the other players' diagonal entries, through all players.
  int bloch = 0;
  int entries = 0;
  for (int i = 0; i < count(); ++i) {
    const int qubits = qubits_in(dimensions[i]);
    for (int k = 0; k < 3 * qubits; ++k) {
      const std::string name = owner(i) + "xyz"[k % 3] + (qubits > 1 ? subscript(k / 3 + 1) : "");
      all.push_back({bloch_column(i, k / 3, k % 3),
                     name,
                     i,
                     {-1, 1},
                     "xyz"[k % 3] + std::to_string(bloch++ / 3 + 1)});
    }
    for (Index s = 0; qubits == 0 && s < dimensions[i]; ++s)
      all.emplace_back(diagonal(owner(i), i, s)).symbol = "p" + std::to_string(++entries);
  }
  return all;
}

Coordinate QuantumSpec::leading_coordinate() const {
  return dimensions[0] == 2 ? coordinates()[2] : diagonal(owner(0), 0, 0);
}

double QuantumSpec::leading_value(const ConstView& x) const {
  return dimensions[0] == 2 ? x[0] - x[1] : x[0];
}

}  // namespace saddle
