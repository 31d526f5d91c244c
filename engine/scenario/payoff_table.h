#pragma once

#include "engine/scenario/game_spec.h"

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
  static PayoffTable of(const GameSpec& game);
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

/// The opposite of a number or formula.
Json negated(const Json& cell);
/// Whether the text is digits, perhaps with a sign, a point and an exponent.
bool is_decimal(const std::string& text);
/// A number where the text is exactly one, and otherwise the text, as a formula.
Json cell_value(const std::string& text);
std::string cell_text(const Json& cell);

}  // namespace saddle
