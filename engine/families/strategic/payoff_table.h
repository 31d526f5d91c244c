#pragma once

#include "engine/families/strategic/classical_spec.h"
#include "engine/families/strategic/origins.h"

namespace saddle {

/// A matrix or population game as its cells were written, in a form that is easy to reshape.
struct PayoffTable {
  /// A strategy for each axis.
  using Profile = std::vector<Index>;

  std::vector<Index> counts;             ///< Along each axis. A population has two axes.
  std::vector<std::vector<Json>> cells;  ///< For each player, with the last axis changing fastest.
  std::vector<std::string> players;      ///< Empty, or a name for each.
  std::vector<std::vector<std::string>> strategies;  ///< Likewise.

  /// From a game that has been checked.
  static PayoffTable of(const ClassicalSpec& game);
  /// All zeros, for so many players. One player is a population.
  static PayoffTable zeros(std::vector<Index> counts, Index players);
  Json game() const;

  bool population() const { return cells.size() == 1; }
  Index size() const { return std::ssize(cells[0]); }
  Index index(const Profile& profile) const;
  Profile profile(Index index) const;
  /// With other players or strategies, and no names. A new strategy's payoffs are 0, a new player
  /// changes nobody's, and one who goes is taken to play its first strategy. A population counts as
  /// the symmetric game of two players.
  PayoffTable rearranged(const Origins& origins) const;
};

}  // namespace saddle
