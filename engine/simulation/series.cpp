#include "engine/simulation/series.h"

#include <ranges>

namespace saddle {
namespace {

// The rows that a chart can tell apart, on a linear axis and on a logarithmic one.
constexpr double kShownAcross = 1024;
constexpr double kShownPerDoubling = 64;

/// Adds the last of some ranged rows, with the range of them all.
void append_merged(Table& table, std::span<const float> rows) {
  const Index width = table.width();
  table.values.append_range(rows.last(table.stride()));
  float* const least = &table.values.end()[-2 * width];
  float* const greatest = least + width;
  for (; std::ssize(rows) > table.stride(); rows = rows.subspan(table.stride())) {
    for (Index i = 0; i < width; ++i) {
      least[i] = std::min(least[i], rows[width + i]);
      greatest[i] = std::max(greatest[i], rows[2 * width + i]);
    }
  }
}

}  // namespace

void SampledRows::glimpse(std::span<const double> row) {
  least_.resize(row.size(), kInfinity);
  greatest_.resize(row.size(), -kInfinity);
  for (std::size_t i = 0; i < row.size(); ++i) {
    least_[i] = std::min(least_[i], static_cast<float>(row[i]));
    greatest_[i] = std::max(greatest_[i], static_cast<float>(row[i]));
  }
}

void SampledRows::push(std::span<const double> row) {
  values_.append_range(row);
  due_ = schedule_.next_after(due_);
  if (least_.empty()) return;
  ranged_.append_range(row);
  for (std::vector<float>* bounds : {&least_, &greatest_}) {
    ranged_.append_range(*bounds);
    bounds->clear();
  }
}

void SampledRows::cut_after(Step step) {
  const std::size_t rows = count_before(step + 1);
  due_ = schedule_.next_after(static_cast<Step>(row(rows - 1)[0]));
  values_.resize(rows * columns_.size());
  ranged_.resize(3 * values_.size());
}

std::vector<double> SampledRows::ending_in(std::span<const double> last) const {
  std::vector<double> rows(
      values_.begin(), values_.begin() + count_before(static_cast<Step>(last[0])) * last.size());
  rows.append_range(last);
  return rows;
}

Table SampledRows::table_ending_in(std::span<const double> last) const {
  Table table{.columns = columns_, .ranged = true};
  const auto now = static_cast<std::uint64_t>(last[0]);
  const std::size_t rows = count_before(static_cast<Step>(now));
  table.values.reserve((rows + 1) * table.stride());
  // It changes only as the run's length doubles, so one table begins as the last did.
  const double linear_gap = static_cast<double>(std::bit_floor(now)) / kShownAcross;
  double last_shown = 0;
  for (std::size_t first = 0, index = 0; index < rows; ++index) {
    const double step = row(index)[0];
    if (step - last_shown < std::min(linear_gap, step / kShownPerDoubling) && index + 1 < rows)
      continue;
    append_merged(table, std::span(ranged_).subspan(first * table.stride(),
                                                    (index + 1 - first) * table.stride()));
    first = index + 1;
    last_shown = step;
  }
  for (int copy = 0; copy < 3; ++copy) table.values.append_range(last);
  return table;
}

std::size_t SampledRows::count_before(Step step) const {
  const auto rows = std::views::iota(0UZ, values_.size() / columns_.size());
  const auto is_earlier = [&](std::size_t index) {
    return row(index)[0] < static_cast<double>(step);
  };
  return std::ranges::partition_point(rows, is_earlier) - rows.begin();
}

}  // namespace saddle
