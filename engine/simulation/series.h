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
  /// Widens the range that the next sample stands for. A figure needs each sample glimpsed too.
  void glimpse(std::span<const double> row);
  void push(std::span<const double> row);

  /// Forgets the rows after a step.
  void cut_after(Step step);

  std::size_t count_before(Step step) const;
  std::span<const double> row(std::size_t index) const {
    return std::span(values_).subspan(index * columns_.size(), columns_.size());
  }
  /// The rows from before some `last` one, and then that, end to end.
  std::vector<double> ending_in(std::span<const double> last) const;
  /// The same for a figure, with their ranges. Rows too close for a chart to tell apart are merged.
  Table table_ending_in(std::span<const double> last) const;

 private:
  Columns columns_;
  Schedule schedule_;
  Step due_ = 0;
  std::vector<double> values_;
  std::vector<float> ranged_;
  std::vector<float> least_;  // since the last sample; empty if nothing has been seen
  std::vector<float> greatest_;
};

}  // namespace saddle
