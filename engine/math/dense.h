#pragma once

#include <cstring>
#include <utility>

#include "engine/base/table.h"
#include "engine/base/types.h"

// The two products of a dense layer, on 128-bit register tiles. In wasm they run at about twice
// the speed of Eigen's. Samples lie along the vector lanes, so any layer width is as fast as
// another.
namespace saddle {

template <class S>
struct Simd {
  using Lanes [[gnu::vector_size(16)]] = S;
  static constexpr Index kWidth = 16 / sizeof(S);

  static Lanes load(const S* from) {
    Lanes lanes;
    std::memcpy(&lanes, from, sizeof lanes);
    return lanes;
  }
  static void store(S* to, Lanes lanes) { std::memcpy(to, &lanes, sizeof lanes); }
  static Lanes splat(S value) { return value - Lanes{}; }
  static S sum(Lanes lanes) {
    if constexpr (kWidth == 4) lanes += __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1);
    return lanes[0] + lanes[1];
  }
};

/// One row for each feature and one column for each sample, padded to whole vectors.
template <class S>
class Batch {
 public:
  Batch() = default;
  // The stride is no power of two, or a column's entries would all compete for one cache set.
  Batch(Index features, Index samples)
      : features_(features),
        columns_((samples + 3) / 4 * 4),
        stride_((columns_ + 15) / 16 * 16 | 16),
        values_(VectorOf<S>::Zero(features * stride_)) {}

  Index features() const { return features_; }
  Index columns() const { return columns_; }
  Index stride() const { return stride_; }
  S* at(Index feature, Index sample = 0) { return values_.data() + feature * stride_ + sample; }
  const S* at(Index feature, Index sample = 0) const {
    return values_.data() + feature * stride_ + sample;
  }
  auto row(Index feature) { return values_.segment(feature * stride_, columns_).array(); }
  auto row(Index feature) const { return values_.segment(feature * stride_, columns_).array(); }
  auto all() { return values_.array(); }
  auto all() const { return values_.array(); }

 private:
  Index features_ = 0;
  Index columns_ = 0;
  Index stride_ = 0;
  VectorOf<S> values_;
};

/// A matrix with any strides, so that a transpose costs nothing.
template <class S>
struct Strided {
  const S* data;
  Index row_stride;
  Index column_stride;

  Strided transposed() const { return {data, column_stride, row_stride}; }
};

namespace dense {

template <int Rows, int Vectors, class S>
[[gnu::always_inline]] inline void product_tile(Strided<S> a, const Batch<S>& b, Index row,
                                                Index column, const auto& finish) {
  using V = Simd<S>;
  typename V::Lanes sums[Rows][Vectors] = {};
  const S* weights = a.data + row * a.row_stride;
  const S* inputs = b.at(0, column);
  const Index stride = b.stride();
  for (Index k = b.features(); k > 0; --k, weights += a.column_stride, inputs += stride) {
    for (int i = 0; i < Rows; ++i) {
      const auto weight = V::splat(weights[i * a.row_stride]);
      for (int j = 0; j < Vectors; ++j) sums[i][j] += weight * V::load(inputs + j * V::kWidth);
    }
  }
  for (int i = 0; i < Rows; ++i) {
    for (int j = 0; j < Vectors; ++j) finish(row + i, column + j * V::kWidth, sums[i][j]);
  }
}

template <int Rows, int Vectors, class S>
void product_panel(Strided<S> a, Index rows, const Batch<S>& b, Index column, const auto& finish) {
  Index row = 0;
  for (; row + Rows <= rows; row += Rows) product_tile<Rows, Vectors>(a, b, row, column, finish);
  for (; row < rows; ++row) product_tile<1, Vectors>(a, b, row, column, finish);
}

template <int Rows, int Columns, class S>
[[gnu::always_inline]] inline void outer_tile(const Batch<S>& a, const Batch<S>& b, Index row,
                                              Index column, S* out) {
  using V = Simd<S>;
  typename V::Lanes sums[Rows][Columns] = {};
  const S* left = a.at(row);
  const S* right = b.at(column);
  const Index stride = a.stride();
  for (Index k = a.columns(); k > 0; k -= V::kWidth, left += V::kWidth, right += V::kWidth) {
    for (int j = 0; j < Columns; ++j) {
      const auto lanes = V::load(right + j * stride);
      for (int i = 0; i < Rows; ++i) sums[i][j] += V::load(left + i * stride) * lanes;
    }
  }
  for (int i = 0; i < Rows; ++i) {
    for (int j = 0; j < Columns; ++j)
      out[(row + i) * b.features() + column + j] += V::sum(sums[i][j]);
  }
}

template <int Columns, class S>
void outer_panel(const Batch<S>& a, const Batch<S>& b, Index column, S* out) {
  Index row = 0;
  for (; row + 4 <= a.features(); row += 4) outer_tile<4, Columns>(a, b, row, column, out);
  for (; row < a.features(); ++row) outer_tile<1, Columns>(a, b, row, column, out);
}

}  // namespace dense

/// Computes A·B, and hands each vector of it to `finish(row, column, lanes)`, which stores it.
template <class S>
void multiply(Strided<S> a, Index rows, const Batch<S>& b, const auto& finish) {
  constexpr Index width = Simd<S>::kWidth;
  Index column = 0;
  for (; column + 4 * width <= b.columns(); column += 4 * width) {
    dense::product_panel<2, 4>(a, rows, b, column, finish);
  }
  if (column + 2 * width <= b.columns())
    dense::product_panel<4, 2>(a, rows, b, std::exchange(column, column + 2 * width), finish);
  for (; column < b.columns(); column += width)
    dense::product_panel<4, 1>(a, rows, b, column, finish);
}

/// Adds A·Bᵀ to a row-major matrix. Both batches hold the same samples.
template <class S>
void add_outer(const Batch<S>& a, const Batch<S>& b, S* out) {
  Index column = 0;
  for (; column + 2 <= b.features(); column += 2) dense::outer_panel<2>(a, b, column, out);
  for (; column < b.features(); ++column) dense::outer_panel<1>(a, b, column, out);
}

}  // namespace saddle
