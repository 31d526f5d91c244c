#pragma once

#include <span>

#include "engine/base/table.h"

namespace saddle {

/// Where a run has been, as rows of its step, its time and its coordinates.
struct Trail {
  /// The points to be joined. A row of NaN stands for a stretch that is too tangled to keep.
  Table line;
  Table samples;  ///< Of that stretch.
};

/// The shape of a path from its start, kept by the points where it bends.
class Outline {
 public:
  explicit Outline(Index capacity) : capacity_(capacity) {}

  /// Takes the rows in order. Once the line can go no further, only the `sampled` ones are kept.
  void visit(std::span<const double> row, bool sampled);
  /// The path as far as some latest rows, and then those.
  Trail ending_in(const Table& latest) const;

 private:
  /// The rows from before a step, end to end.
  std::vector<float> before(const std::vector<float>& rows, float step) const;
  void keep_last();

  Index capacity_;
  std::vector<float> line_;
  std::vector<float> samples_;
  Vector first_;
  Vector kept_;
  Vector last_;
  double reach_ = 0;  // the greatest distance from the start
  int blind_turns_ = 0;
  double ended_at_ = kInfinity;
};

}  // namespace saddle
