#pragma once

#include <array>
#include <vector>

#include "engine/math/dense.h"

namespace saddle {

/// exp(W)/Tr exp(W) of a Hermitian matrix by scaling and squaring, which takes a dozen small
/// products and is several times faster than diagonalising.
///
/// A Hermitian S + iA is held as the real matrix M = S + A. The product of two that commute is
/// then S₁M₂ + A₁M₂ᵀ: half the arithmetic of a complex product.
class NormalisedExponential {
 public:
  explicit NormalisedExponential(Index n);

  /// The scores and the state are both in Hermitian coordinates.
  void compute(const double* scores, double* state);
  /// log Tr exp(W), for the last W.
  double log_trace() const;

 private:
  using Square = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

  /// Sets X to the traceless part of W, halved until it is small. Returns how often that was.
  int load(const double* scores);
  void sum_series();
  /// Sets the right factor of the next products.
  void set_right(const Square& matrix);
  /// Sets the left factor, times a scale.
  void set_left(const Square& matrix, double scale = 1);
  void multiply_into(Square& out);

  Index n_;
  Square left_;          // [S₁, A₁]
  Batch<double> right_;  // [M₂; M₂ᵀ]
  std::array<Square, 4> powers_;
  Square sum_;
  std::vector<double> traces_;
  double mean_ = 0;
};

}  // namespace saddle
