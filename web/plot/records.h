#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "engine/base/types.h"

namespace saddle {

/// The numbers behind a figure, as one long table. Each row names its series, and fills only the
/// columns that this has.
class Records {
 public:
  struct Cell {
    std::string column;
    std::variant<double, std::string> value;
  };
  using Cells = std::vector<Cell>;

  void add(const std::string& series, const Cells& cells);
  bool empty() const { return rows_.empty(); }
  /// A number that is not finite is an empty cell.
  std::string csv() const;

 private:
  std::vector<std::string> columns_{"series"};
  std::vector<std::vector<std::string>> rows_;
};

/// A row for each entry of a matrix, row by row.
void tabulate_matrix(Records& numbers, const std::string& series, Index rows, Index columns,
                     const std::function<Records::Cells(Index row, Index column)>& cells);

}  // namespace saddle
