#pragma once

#include "engine/studies/region.h"
#include "engine/studies/study.h"

namespace saddle {

/// Runs the rule from many starts, and sorts them by where they come to rest.
struct Basins : Study {
  /// Basins are numbered from 0. This start comes to rest at none of them, as along a continuum.
  static constexpr int kOtherEnds = -1;
  /// This one is still moving when the time is up.
  static constexpr int kUndecided = -2;
  /// The same, under a rule that has no rest point which could attract it.
  static constexpr int kNoEnd = -3;
  static constexpr int kDiverged = -4;

  struct Basin {
    int id;
    double share;
    Vector end;  ///< To two decimals.
  };
  struct Sample {
    Eigen::Vector3f point;
    int id;
  };

  using Request = FieldView;
  struct Report {
    std::vector<Basin> basins;  ///< Those that are large enough to be seen.
    /// The id of each start's basin, on a lattice over a flat region. Empty in any other.
    Eigen::MatrixXi lattice;
    std::vector<Sample> samples;  ///< Where the portrait is a line or a solid, and has no picture.
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
