#pragma once

#include "engine/families/strategic/classical_spec.h"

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
  /// With other strategy counts, one for each player. Cells that there were before are kept.
  PayoffTable reshaped(const std::vector<Index>& player_counts) const;
};

}  // namespace saddle
