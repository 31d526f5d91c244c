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

  Index width() const { return std::ssize(columns); }
  Index rows() const { return columns.empty() ? 0 : std::ssize(values) / width(); }
  /// −1 if there is no such column.
  Index column(std::string_view name) const;
  float operator()(Index row, Index column) const { return values[row * width() + column]; }
  const float* row(Index index) const { return values.data() + index * width(); }
  /// The last value of a column, or NaN if there is none.
  double last(std::string_view name) const;
};

}  // namespace saddle
