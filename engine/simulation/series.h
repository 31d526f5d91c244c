#pragma once

#include "engine/simulation/recording.h"

namespace saddle {

/// A run's sampled rows, each of which begins with its step.
class SampledRows {
 public:
  SampledRows(Columns columns, Schedule schedule)
      : columns_(std::move(columns)), schedule_(schedule) {}

  const Columns& columns() const { return columns_; }
  /// The step at which the next row is wanted.
  Step due() const { return due_; }
  void push(std::span<const double> row);

  std::size_t count_before(Step step) const;
  std::span<const double> row(std::size_t index) const {
    return std::span(values_).subspan(index * columns_.size(), columns_.size());
  }
  /// The rows from before some `last` one, and then that, end to end.
  template <class Number>
  std::vector<Number> ending_in(std::span<const double> last) const {
    const std::size_t before = count_before(static_cast<Step>(last[0])) * columns_.size();
    std::vector<Number> rows(before + last.size());
    std::ranges::copy(last, std::copy_n(values_.begin(), before, rows.begin()));
    return rows;
  }

 private:
  Columns columns_;
  Schedule schedule_;
  Step due_ = 0;
  std::vector<double> values_;
};

}  // namespace saddle
