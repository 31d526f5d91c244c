#pragma once

#include <functional>
#include <variant>

#include "engine/games/gan_spec.h"
#include "engine/games/kind.h"
#include "engine/games/payoffs.h"
#include "engine/games/smooth.h"
#include "engine/scenario/setting.h"

namespace saddle {

/// A matrix, population or quantum game that has been checked. Its tensors, which take a while for
/// five qubits a side, are built when first asked for.
struct StrategicSpec {
  std::vector<Index> dimensions;
  std::vector<std::vector<std::string>> strategies;  ///< Labels, in a classical game.
  std::vector<ComplexMatrix> bases;                  ///< Each player's own, in a quantum game.
  std::function<PayoffTensors()> build;

  const std::shared_ptr<const PayoffTensors>& tensors() const {
    if (!built) built = std::make_shared<const PayoffTensors>(build());
    return built;
  }
  mutable std::shared_ptr<const PayoffTensors> built;
};

/// A scenario's `game`, checked.
struct GameSpec {
  Kind kind;
  Json json;                         ///< With its defaults filled in.
  std::vector<std::string> players;  ///< Their names.
  std::vector<Slice> slices;         ///< Their parts of w.
  std::variant<StrategicSpec, SmoothSpec, GanSpec> detail;

  Index size() const { return slices.back().end(); }
  int count() const { return static_cast<int>(slices.size()); }
  /// The dimension of the set of states, in a game of strategies.
  Index freedom() const { return size() - count(); }
  const StrategicSpec& strategic() const { return std::get<StrategicSpec>(detail); }
  const SmoothSpec& smooth() const { return std::get<SmoothSpec>(detail); }
  const GanSpec& gan() const { return std::get<GanSpec>(detail); }
};

inline constexpr Index kMaxPlayers = 5;
inline constexpr Index kMaxStrategies = 100;
inline constexpr Index kMaxCells = 100'000;
inline constexpr Index kMaxDimension = 32;
inline constexpr Index kMaxJointDimension = 1024;
inline constexpr Index kMaxSmoothPlayers = 16;
inline constexpr Index kMaxVariables = 256;
inline constexpr Index kMaxPoints = 10'000;
inline constexpr std::size_t kMaxLabel = 200;

GameSpec read_classical_game(const Node& node, Kind kind, const Parameters& parameters);
GameSpec read_quantum_game(const Node& node, const Parameters& parameters, std::uint64_t seed);
GameSpec read_smooth_game(const Node& node, const Parameters& parameters);
GameSpec read_gan_game(const Node& node, std::uint64_t seed);

/// The optional `players` of a game: a name for each, or else Alice, Bob and so on.
std::vector<std::string> read_player_names(const Node& game, Index count);
/// `{"re": rows, "im": rows}`; `im` may be left out.
ComplexMatrix read_complex_matrix(const Node& node, Index size, const Parameters& parameters);
ComplexMatrix read_hermitian_matrix(const Node& node, Index size, const Parameters& parameters);
Json complex_matrix_json(const ComplexMatrix& matrix);

const Settings& gan_settings();
const Settings& network_settings();
const Setting& data_shape_setting();
Settings data_settings(std::string_view shape);

}  // namespace saddle
