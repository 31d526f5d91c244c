#pragma once

#include "engine/families/strategic/strategic_spec.h"

namespace saddle {

inline constexpr Index kMaxDimension = 32;
inline constexpr Index kMaxJointDimension = 1024;

/// A game in which each player chooses a density matrix, and is paid an observable's expectation.
class QuantumSpec final : public StrategicSpec {
 public:
  QuantumSpec(const Node& node, const Parameters& parameters, std::uint64_t seed);

  std::vector<ComplexMatrix> bases;  ///< The states that stand for each player's pure strategies.

  /// The distance between states. For qubits it is that between their Bloch vectors.
  double distance(const ConstView& a, const ConstView& b) const override {
    return (a - b).norm() * std::sqrt(2.0);
  }
  /// Each qubit's Bloch vector, or where a dimension is no power of two, the diagonal.
  std::vector<Coordinate> coordinates() const override;
  Coordinate leading_coordinate() const override;
  double leading_value(const ConstView& x) const override;

  /// The column of one qubit's x, y or z.
  static std::string bloch_column(int player, int qubit, int axis);

 private:
  void read_player(const Node& node, int player, const Parameters& parameters, std::uint64_t seed,
                   Start& start) const override;
  Json player_json(const ConstView& x) const override;
  Json off_centre_player(int player, Random& random) const override;
};

}  // namespace saddle
