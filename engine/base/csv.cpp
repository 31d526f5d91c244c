#include "engine/base/csv.h"

#include <fmt/format.h>

namespace saddle {

Curve RunSeries::curve(Index x, Index y) const {
  Curve points;
  const auto all = matrix();
  for (Eigen::Index row = 0; row < all.cols(); ++row) points.emplace_back(all(x, row), all(y, row));
  return points;
}

std::string csv_text(std::string_view text) {
  std::string cell = !text.empty() && std::string_view("=+-@\t\r").contains(text[0]) ? "'" : "";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell.find_first_of("\",;\t\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

std::string series_csv(std::span<const RunSeries> runs) {
  Columns columns;
  for (const RunSeries& run : runs) {
    for (const std::string& column : run.columns) {
      if (!std::ranges::contains(columns, column)) columns.push_back(column);
    }
  }
  std::string text = "run,rule";
  for (const std::string& column : columns) text += "," + csv_text(column);
  text += "\n";

  for (const RunSeries& run : runs) {
    const std::size_t width = run.columns.size();
    std::vector<std::size_t> sources;
    for (const std::string& column : columns)
      sources.push_back(std::ranges::find(run.columns, column) - run.columns.begin());
    for (std::size_t row = 0; row < run.rows.size(); row += width) {
      text += fmt::format("{},{}", &run - runs.data() + 1, run.rule);
      for (const std::size_t source : sources) {
        text += ',';
        const double value = source < width ? run.rows[row + source] + 0.0 : kAbsent;
        if (!std::isfinite(value)) continue;
        // The shortest form of a round number of steps would be 1e+05.
        text += source == 0 ? fmt::format("{:.0f}", value) : fmt::format("{}", value);
      }
      text += '\n';
    }
  }
  return text;
}

}  // namespace saddle
