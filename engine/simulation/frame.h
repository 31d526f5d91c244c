#pragma once

#include "engine/base/table.h"
#include "engine/families/portrayal.h"
#include "engine/simulation/outline.h"

namespace saddle {

/// What figures need of a run at one moment. What changes least comes first, since a worker sends
/// only from the first change on.
struct Frame {
  /// A few of a GAN's samples, from one of its snapshots.
  struct Still {
    Step steps;
    Eigen::Matrix2Xf samples;
  };

  Table series;
  Trail trail;
  std::vector<float>
      row_seconds;          ///< With snapshots, the computing time at each row of the series.
  std::vector<Still> film;  ///< Evenly spaced, over all the training so far.
  Portrayal portrayal;
  Step steps = 0;
  double time = 0;
  double seconds = 0;  ///< Spent computing. No part of a result.
  bool diverged = false;
  bool ended = false;  ///< Whether the rule has taken its last step.

  /// Where the run stands on a clock that counts steps, or time.
  double clock(bool in_steps) const { return in_steps ? static_cast<double>(steps) : time; }
};

}  // namespace saddle
