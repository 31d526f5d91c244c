#pragma once

#include <vector>

#include "engine/base/types.h"

// Large products and systems, on the dense kernel. In wasm it is four times as fast as Eigen's,
// whose unrolled loops spill the sixteen vector registers.
namespace saddle {

using MatrixView = Eigen::Ref<Matrix>;
using ConstMatrixView = Eigen::Ref<const Matrix>;

/// out += scale · left · right.
void add_product(const ConstMatrixView& left, const ConstMatrixView& right, double scale,
                 MatrixView out);
Matrix product(const ConstMatrixView& left, const ConstMatrixView& right);

/// Solves square systems by LU with partial pivoting.
class LinearSolver {
 public:
  explicit LinearSolver(Matrix matrix);

  Vector solve(Vector right) const;

 private:
  void factor(Index first, Index count);
  void swap_rows(Index first_pivot, Index pivots, Index first_column, Index columns);
  void solve_lower(Index first, Index count, MatrixView right) const;

  Matrix factors_;
  std::vector<Index> pivots_;
};

}  // namespace saddle
