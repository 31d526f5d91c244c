#pragma once

#include <bitset>
#include <unordered_map>

#include "engine/families/strategic/analysis/exact_game.h"

namespace saddle {

using Labels = std::bitset<2 * kMaxStrategies>;
/// Each vertex's coordinates, up to a positive factor, by the inequalities that are tight there.
using Vertices = std::unordered_map<Labels, std::vector<Integer>>;

/// The polytope x ≥ 0, Mx ≤ 1 of a positive matrix, at one of its bases. Pivots are in integers,
/// and ties are broken lexicographically, so degenerate games need no special case (von Stengel
/// 2002).
class Polytope {
 public:
  /// The inequalities are labelled from `first_variable` for x, and from `first_row` for Mx.
  Polytope(const IntegerMatrix& matrix, int first_variable, int first_row);

  Labels tight() const;
  std::vector<Integer> point() const;
  /// Moves along the edge on which an inequality, now tight, comes loose. Returns the label met.
  int release(int label, Budget& budget);

  /// Walks over every basis, or as many as the budget allows. Leaves the origin out.
  Task enumerate(Vertices& vertices, Budget& budget);

 private:
  Index blocking_row(Index column) const;
  void pivot(Index row, Index column, Budget& budget);
  Labels basis() const;

  int first_variable_;
  int first_row_;
  // Row i reads: determinant · basic[i] + Σⱼ tableau(i, j) · nonbasic[j] = its last entry.
  IntegerMatrix tableau_;
  Integer determinant_ = 1;
  std::vector<int> basic_;
  std::vector<int> nonbasic_;
};

}  // namespace saddle
