#pragma once

#include <functional>

#include "engine/families/findings.h"
#include "engine/families/game_spec.h"
#include "engine/model/payoffs.h"

namespace saddle {

inline constexpr Index kMaxPlayers = 5;

/// A game whose payoffs are linear in each player's strategy: matrix, population or quantum.
class StrategicSpec : public GameSpec {
 public:
  std::vector<Index> dimensions;  ///< Each player's number of pure strategies.

  /// The payoff tensors take a while for five qubits a side, so they are built on first use.
  const std::shared_ptr<const PayoffTensors>& tensors() const;

  Vector centre() const override;
  double width() const override { return tensors()->width(); }
  std::unique_ptr<Dynamics> dynamics(const RunSpec& run,
                                     const Conditions& conditions) const override;
  Task find_reference(Findings& findings) const override;
  Task analyse(Circumstances circumstances, Findings& findings) const override;

  /// The column of a pure strategy's share.
  static std::string share_column(int player, Index strategy);

 protected:
  /// Reads the optional `players`.
  void read_names(const Node& game);
  /// What goes before the name of a player's coordinate: the player's own, if there are several.
  std::string owner(int player) const { return count() > 1 ? players[player] + " " : ""; }

  std::function<PayoffTensors()> build_;

 private:
  mutable std::shared_ptr<const PayoffTensors> tensors_;
};

/// Alice, Bob and so on.
std::string usual_player_name(Index player, Index count);
/// Labels from an optional list. A missing or empty one is replaced by `fallback(index)`.
std::vector<std::string> read_labels(const std::optional<Node>& list, Index count,
                                     const std::function<std::string(Index)>& fallback);
/// A state over its `total`, which must be nearly 1. `what` begins the refusal if it is not.
Vector scaled_to_one(const Node& node, const Vector& x, double total, std::string_view what);

}  // namespace saddle
