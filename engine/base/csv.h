#pragma once

#include <span>

#include "engine/base/table.h"

namespace saddle {

/// One run's sampled rows.
struct RunSeries {
  std::string rule;
  Columns columns;
  std::vector<double> rows;  ///< One row after another.

  /// The same, with a column for each row.
  auto matrix() const {
    return Matrix::Map(rows.data(), std::ssize(columns), std::ssize(rows) / std::ssize(columns));
  }
  /// Two of the columns.
  Curve curve(Index x, Index y) const;
};

/// A cell of text. A spreadsheet would run one that starts like a formula, so that gets an
/// apostrophe.
std::string csv_text(std::string_view text);
/// All runs in one long table. A value that a run lacks, or that is not finite, is an empty cell.
std::string series_csv(std::span<const RunSeries> runs);

}  // namespace saddle
