#pragma once

#include <span>

#include "engine/formats/sheet.h"

namespace saddle {

/// The cells of one row or column of a sheet, and the patterns by which labels show themselves.
class Edge {
 public:
  static Edge along(const SheetLine& line, std::span<const Index> columns);
  static Edge down(std::span<const SheetLine* const> lines, Index column);

  Index size() const { return std::ssize(cells_); }
  const SheetCell& operator[](Index k) const { return *cells_[k]; }
  /// Without the first cell.
  Edge rest() const;
  /// Without the empty ones.
  Edge filled() const;
  /// Whether they hold the same texts.
  bool operator==(const Edge& other) const;

  bool any(CellKind kind) const;
  /// Whether each cell is the same as the one so many before it.
  bool has_period(Index period) const;
  /// Whether every second cell is empty, or repeats the one before: L, L, R, R.
  bool comes_in_twos() const;
  /// Numbers, each greater than the last.
  bool rises() const;
  bool falls() const;
  /// Three or more that rise or fall by equal steps.
  bool steps_evenly() const;
  /// 0, 1, 2, … or 1, 2, 3, ….
  bool counts() const;

 private:
  /// Whether the cells are decimals, and the test holds of each difference.
  bool every_step(const auto& test) const;

  std::vector<const SheetCell*> cells_;
};

}  // namespace saddle
