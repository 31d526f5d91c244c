#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/base/types.h"

namespace saddle {

using Columns = std::vector<std::string>;
/// Points (x, y), in the precision that a picture needs.
using Curve = std::vector<Eigen::Vector2f>;

/// Rows of numbers whose columns depend on the game, such as a run's series.
struct Table {
  Columns columns;
  std::vector<float> values;  ///< Row by row.
  /// Whether each row goes on with each column's least value since the last row, then its greatest.
  bool ranged = false;

  Index width() const { return std::ssize(columns); }
  Index stride() const { return ranged ? 3 * width() : width(); }
  Index rows() const { return columns.empty() ? 0 : std::ssize(values) / stride(); }
  /// −1 if there is no such column.
  Index column(std::string_view name) const;
  float operator()(Index row, Index column) const { return values[row * stride() + column]; }
  const float* row(Index index) const { return values.data() + index * stride(); }
  Interval range(Index row, Index column) const {
    return {(*this)(row, width() + column), (*this)(row, 2 * width() + column)};
  }
  /// The last value of a column, or NaN if there is none.
  double last(std::string_view name) const;
};

}  // namespace saddle
