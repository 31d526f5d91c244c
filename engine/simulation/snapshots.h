#pragma once

#include "engine/simulation/frame.h"
#include "engine/simulation/series.h"

namespace saddle {

/// Pictures of a run that is too slow to repeat, by which its clock can go back at once.
class Snapshots {
 public:
  explicit Snapshots(Step spacing) : frames_(spacing, kMost) {}

  Step due() const { return frames_.due(); }
  /// Takes a frame without its tables.
  void push(Frame frame) { frames_.push(std::move(frame)); }
  /// Notes the computing time at the row that has just been sampled.
  void time_row(double seconds) { row_seconds_.push_back(static_cast<float>(seconds)); }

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
