#include "engine/simulation/series.h"

#include <ranges>

namespace saddle {

void SampledRows::push(std::span<const double> row) {
  values_.append_range(row);
  due_ = schedule_.next_after(due_);
}

std::size_t SampledRows::count_before(Step step) const {
  const auto rows = std::views::iota(0UZ, values_.size() / columns_.size());
  const auto is_earlier = [&](std::size_t index) {
    return row(index)[0] < static_cast<double>(step);
  };
  return std::ranges::partition_point(rows, is_earlier) - rows.begin();
}

}  // namespace saddle
