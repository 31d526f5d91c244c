#pragma once

#include <memory>
#include <vector>

#include "engine/compiler/traced.h"
#include "engine/math/decompositions.h"

namespace saddle {

/// Payoffs that are linear in each player's strategy: one tensor for each player, row-major over
/// everybody's coordinates. A population has one player, whose strategy fills both axes.
struct PayoffTensors {
  std::vector<Index> axes;
  std::vector<Vector> tensors;
  std::vector<Interval> ranges;  ///< The least and greatest payoff of each player.
  bool zero_sum = false;         ///< Whether the payoffs always add up to the same number.

  /// Two players, the second tensor minus the first, and sizes that are multiples of 4.
  bool opposed = false;

  /// Eigen's product pays off only beyond so many cells. Up to there, sums are in a fixed order, so
  /// that compiled code rounds alike.
  static constexpr Index kFewCells = 64;

  bool few() const { return tensors[0].size() <= kFewCells; }
  bool population() const { return tensors.size() == 1; }
  /// The widest range. Time runs this much faster than in a game with payoffs in [0, 1].
  double width() const;
  /// The rounding error of a gain, as a share of that.
  double rounding() const;
};

/// From the cells of a table for each player, or of one square table for a population.
PayoffTensors classical_tensors(const std::vector<Index>& counts, std::vector<Vector> cells);
/// From an observable for each player, or the first player's alone in a zero-sum game.
PayoffTensors quantum_tensors(const std::vector<Index>& dimensions,
                              const std::vector<ComplexMatrix>& observables);

/// Evaluates payoff tensors. A player's *gains* are the gradient of its payoff in its own strategy:
/// what each pure strategy earns, or the observable Φ(σ).
template <class S>
class PayoffsOf {
 public:
  using Entries = VectorOf<S>;

  explicit PayoffsOf(std::shared_ptr<const PayoffTensors> tensors);

  const PayoffTensors& tensors() const { return *tensors_; }
  const std::shared_ptr<const PayoffTensors>& shared_tensors() const { return tensors_; }
  const std::vector<Slice>& players() const { return players_; }

  void gains(const Entries& x, Entries& u);
  /// Writes this player's slice of u only.
  void gains(int player, const Entries& x, ViewOf<S> u) {
    contract(player, player, x, u.data() + players_[player].begin);
  }
  /// The derivative of the gains at x, or its transpose, times v.
  void derivative_times(const Entries& x, const Entries& v, bool transposed, ViewOf<S> out);
  Matrix derivative(const Vector& x)
    requires(!kIsTraced<S>);
  /// Sums a player's tensor against the strategies of all but the `kept` player.
  void contract(int tensor, int kept, const Entries& x, S* out);

 private:
  void contract_pair(int tensor, int kept, const S* other, S* out) const;

  std::shared_ptr<const PayoffTensors> tensors_;
  std::vector<Slice> players_;
  Entries mixed_;
  Entries part_;
  Entries remaining_;
  Entries summed_;
};
using Payoffs = PayoffsOf<double>;

}  // namespace saddle
