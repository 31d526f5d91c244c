#pragma once

#include <vector>

#include "engine/math/dense.h"

namespace saddle {

/// The two products of dense.h, without the terms in which a batch is zero. Behind a ReLU half of
/// it is, and in a wide layer that saves more than it costs to find them.
template <class S>
class SparseProducts {
 public:
  /// As the dense `multiply`, to the bit. It skips the zeros of B.
  void multiply(Strided<S> a, Index rows, const Batch<S>& b, const auto& finish) {
    list_nonzeros({b.at(0), 1, b.stride()}, b.columns(), b.features());
    for (Index top = 0; top < rows; top += kPanel) {
      const Index height = std::min(kPanel, rows - top);
      fill_panel(a, top, height, b.features());
      multiply_panel();
      for (Index i = 0; i < height; ++i) {
        for (Index column = 0; column < b.columns(); column += V::kWidth) {
          typename V::Lanes lanes;
          for (Index k = 0; k < V::kWidth; ++k) lanes[k] = sums_[(column + k) * kPanel + i];
          finish(top + i, column, lanes);
        }
      }
    }
  }

  /// As the dense `add_outer`. It skips the zeros of A.
  void add_outer(const Batch<S>& a, const Batch<S>& b, S* out) {
    list_nonzeros({a.at(0), a.stride(), 1}, a.features(), a.columns());
    for (Index top = 0; top < b.features(); top += kPanel) {
      const Index height = std::min(kPanel, b.features() - top);
      fill_panel({b.at(0), b.stride(), 1}, top, height, b.columns());
      multiply_panel();
      for (Index i = 0; i < a.features(); ++i) {
        VectorOf<S>::Map(out + i * b.features() + top, height) +=
            VectorOf<S>::Map(&sums_[i * kPanel], height);
      }
    }
  }

 private:
  using V = Simd<S>;
  // Six sums, their six terms and a factor fit in the 16 vector registers, and a panel in the L1
  // cache.
  static constexpr int kVectors = 6;
  static constexpr Index kPanel = kVectors * V::kWidth;

  struct Nonzero {
    const S* terms;  // the panel's column that it multiplies
    S value;
  };

  void list_nonzeros(Strided<S> matrix, Index rows, Index length) {
    panel_.resize(std::max(panel_.size(), length * kPanel));
    sums_.resize(std::max(sums_.size(), rows * kPanel));
    nonzeros_.resize(std::max<std::size_t>(nonzeros_.size(), rows * length));
    row_ends_.clear();
    Nonzero* next = nonzeros_.data();
    const S* const end = panel_.data() + length * kPanel;
    for (Index row = 0; row < rows; ++row) {
      const S* cell = matrix.data + row * matrix.row_stride;
      // Every entry is written, and the end moves on only past a nonzero. Half are zero, so a
      // branch would often be mispredicted.
      for (const S* terms = panel_.data(); terms != end; terms += kPanel) {
        const S value = *cell;
        *next = {terms, value};
        next += value != 0 ? 1 : 0;
        cell += matrix.column_stride;
      }
      row_ends_.push_back(next);
    }
  }

  /// Turns some rows of a matrix into the panel's columns, the last repeated to fill it.
  void fill_panel(Strided<S> dense, Index top, Index height, Index length) {
    constexpr Index kBlock = 16;  // whichever way the matrix lies, a block stays in the cache
    for (Index first = 0; first < length; first += kBlock) {
      for (Index i = 0; i < kPanel; i += V::kWidth) {
        const S* rows[V::kWidth];
        for (Index k = 0; k < V::kWidth; ++k)
          rows[k] = dense.data + (top + std::min(i + k, height - 1)) * dense.row_stride;
        S* const out = panel_.data() + i;
        for (Index column = first; column < std::min(first + kBlock, length); ++column) {
          typename V::Lanes lanes;
          for (Index k = 0; k < V::kWidth; ++k) lanes[k] = rows[k][column * dense.column_stride];
          V::store(out + column * kPanel, lanes);
        }
      }
    }
  }

  /// Sets the sums to the products of each listed row with the panel.
  [[gnu::noinline]] void multiply_panel() {
    const Nonzero* next = nonzeros_.data();
    S* out = sums_.data();
    for (const Nonzero* end : row_ends_) {
      typename V::Lanes sums[kVectors] = {};
      for (; next != end; ++next) {
        const auto factor = V::splat(next->value);
        for (int j = 0; j < kVectors; ++j) sums[j] += factor * V::load(next->terms + j * V::kWidth);
      }
      for (const auto& sum : sums) V::store(std::exchange(out, out + V::kWidth), sum);
    }
  }

  std::vector<Nonzero> nonzeros_;
  std::vector<const Nonzero*> row_ends_;
  VectorOf<S> panel_;
  VectorOf<S> sums_;
};

}  // namespace saddle
