#include "engine/math/linear_solver.h"

#include "engine/math/dense.h"

namespace saddle {

// The kernel's lanes run down a strip of `left`, which is copied so that it stays in the cache.
void add_product(const ConstMatrixView& left, const ConstMatrixView& right, double scale,
                 MatrixView out) {
  using V = Simd<double>;
  constexpr Index depth = 128;
  constexpr Index height = 32;
  for (Index k = 0; k < left.cols(); k += depth) {
    Batch<double> strip(std::min(depth, left.cols() - k), std::min(height, left.rows()));
    for (Index top = 0; top < left.rows(); top += height) {
      const Index rows = std::min(height, left.rows() - top);
      const auto block = left.block(top, k, rows, strip.features());
      if (block.isZero(0)) continue;
      for (Index j = 0; j < block.cols(); ++j) strip.row(j).head(rows) = scale * block.col(j);
      multiply(Strided<double>{right.data() + k, right.outerStride(), 1}, right.cols(), strip,
               [rows, to = out.data() + top, stride = out.outerStride()](Index column, Index row,
                                                                         V::Lanes sum) {
                 double* cell = to + column * stride + row;
                 if (row + 1 < rows) V::store(cell, V::load(cell) + sum);
                 else if (row < rows) *cell += sum[0];
               });
    }
  }
}

Matrix product(const ConstMatrixView& left, const ConstMatrixView& right) {
  Matrix out = Matrix::Zero(left.rows(), right.cols());
  add_product(left, right, 1, out);
  return out;
}

LinearSolver::LinearSolver(Matrix matrix) : factors_(std::move(matrix)), pivots_(factors_.rows()) {
  factor(0, factors_.rows());
}

// Toledo's recursion on halves of the columns, which puts nearly all the work into products.
void LinearSolver::factor(Index first, Index count) {
  const Index rows = factors_.rows() - first;
  if (count <= 16) {
    for (Index j = first; j < first + count; ++j) {
      const Index below = factors_.rows() - j - 1;
      factors_.col(j).tail(below + 1).cwiseAbs().maxCoeff(&pivots_[j]);
      pivots_[j] += j;
      swap_rows(j, 1, first, count);
      factors_.col(j).tail(below) /= static_cast<double>(factors_(j, j));
      for (Index k = j + 1; k < first + count; ++k)
        factors_.col(k).tail(below) -= factors_(j, k) * factors_.col(j).tail(below);
    }
    return;
  }
  const Index half = count / 2;
  const Index middle = first + half;
  factor(first, half);
  swap_rows(first, half, middle, count - half);
  const auto upper = factors_.block(first, middle, half, count - half);
  solve_lower(first, half, upper);
  add_product(factors_.block(middle, first, rows - half, half), upper, -1,
              factors_.block(middle, middle, rows - half, count - half));
  factor(middle, count - half);
  swap_rows(middle, count - half, first, half);
}

void LinearSolver::swap_rows(Index first_pivot, Index pivots, Index first_column, Index columns) {
  for (Index j = first_column; j < first_column + columns; ++j) {
    for (Index i = first_pivot; i < first_pivot + pivots; ++i)
      std::swap(factors_(i, j), factors_(pivots_[i], j));
  }
}

/// Divides by a diagonal block of the unit lower triangle.
void LinearSolver::solve_lower(Index first, Index count, MatrixView right) const {
  if (count <= 16 || right.cols() == 1) {
    for (Index j = 0; j < right.cols(); ++j) {
      for (Index i = 0; i + 1 < count; ++i)
        right.col(j).tail(count - i - 1) -=
            right(i, j) * factors_.col(first + i).segment(first + i + 1, count - i - 1);
    }
    return;
  }
  const Index half = count / 2;
  solve_lower(first, half, right.topRows(half));
  add_product(factors_.block(first + half, first, count - half, half), right.topRows(half), -1,
              right.bottomRows(count - half));
  solve_lower(first + half, count - half, right.bottomRows(count - half));
}

Vector LinearSolver::solve(Vector right) const {
  for (Index i = 0; i < right.size(); ++i) std::swap(right[i], right[pivots_[i]]);
  solve_lower(0, right.size(), right);
  for (Index i = right.size() - 1; i >= 0; --i) {
    right[i] /= factors_(i, i);
    right.head(i) -= right[i] * factors_.col(i).head(i);
  }
  return right;
}

}  // namespace saddle
