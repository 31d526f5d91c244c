#include "engine/simulation/series.h"

#include <ranges>

namespace saddle {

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

std::vector<double> SampledRows::ending_in(std::span<const double> last) const {
  std::vector<double> rows(
      values_.begin(), values_.begin() + count_before(static_cast<Step>(last[0])) * last.size());
  rows.append_range(last);
  return rows;
}

Table SampledRows::table_ending_in(std::span<const double> last) const {
  Table table{.columns = columns_, .ranged = true};
  const std::size_t before = count_before(static_cast<Step>(last[0])) * table.stride();
  table.values.reserve(before + table.stride());
  table.values.append_range(ranged_ | std::views::take(before));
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
