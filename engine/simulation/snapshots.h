#pragma once

#include "engine/simulation/frame.h"
#include "engine/simulation/series.h"

namespace saddle {

/// Pictures of a slow run. They make its film, and stand in while a moment is computed again.
class Snapshots {
 public:
  explicit Snapshots(Step spacing) : frames_(spacing, kMost) {}

  Step due() const { return frames_.due(); }
  /// Takes a frame without its tables.
  void push(Frame frame) { frames_.push(std::move(frame)); }
  /// Notes the computing time at the row that has just been sampled.
  void time_row(double seconds) { row_seconds_.push_back(static_cast<float>(seconds)); }

  /// Becomes a copy of another's up to a step, where the series now ends.
  void copy(const Snapshots& other, Step until, const SampledRows& series);

  /// The step of the latest at or before a step.
  Step step_before(Step step) const { return frames_.before(step) * frames_.spacing(); }
  /// The computing time at the latest row at or before a step.
  double seconds_at(Step step, const SampledRows& series) const {
    return row_seconds_[series.count_before(step + 1) - 1];
  }
  /// The latest at or before a step, with the series up to it.
  Frame at(Step step, const SampledRows& series) const;
  /// Adds the film and the rows' times to a frame that has its series.
  void complete(Frame& frame, const SampledRows& series) const;

 private:
  static constexpr std::size_t kMost = 160;
  static constexpr Index kStills = 6;

  Archive<Frame> frames_;
  std::vector<float> row_seconds_;
};

}  // namespace saddle
