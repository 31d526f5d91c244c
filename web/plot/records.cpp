#include "web/plot/records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/csv.h"

namespace saddle {
namespace {

/// Most of a figure's numbers are in single precision, and get no more digits than that has.
std::string record_text(double value) {
  if (!std::isfinite(value)) return "";
  const auto single = static_cast<float>(value + 0.0);
  return single == value && std::abs(value) < 1e7 ? fmt::format("{}", single)
                                                  : fmt::format("{}", value);
}
std::string record_text(const std::string& text) { return csv_text(text); }

}  // namespace

void Records::add(const std::string& series, const Cells& cells) {
  std::vector<std::string>& row = rows_.emplace_back(1, csv_text(series));
  for (const auto& [name, value] : cells) {
    // Two cells of a row may be named alike, as the axes of two players may.
    std::size_t column = 1;
    while (column < columns_.size() &&
           (columns_[column] != name || (column < row.size() && !row[column].empty())))
      ++column;
    if (column == columns_.size()) columns_.push_back(name);
    row.resize(std::max(row.size(), column + 1));
    row[column] = std::visit([](const auto& one) { return record_text(one); }, value);
  }
}

void tabulate_matrix(Records& numbers, const std::string& series, Index rows, Index columns,
                     const std::function<Records::Cells(Index row, Index column)>& cells) {
  for (Index k = 0; k < rows * columns; ++k) numbers.add(series, cells(k / columns, k % columns));
}

std::string Records::csv() const {
  std::string text;
  for (const std::string& name : columns_) text += (text.empty() ? "" : ",") + csv_text(name);
  for (const auto& row : rows_)
    text +=
        fmt::format("\n{}{}", fmt::join(row, ","), std::string(columns_.size() - row.size(), ','));
  return text + "\n";
}

}  // namespace saddle
