#pragma once

#include "engine/studies/region.h"
#include "engine/studies/study.h"

namespace saddle {

/// Contours over a flat region: of each player's loss, or of what the flow conserves.
struct LevelSets : Study {
  /// The contours of one quantity.
  struct Family {
    std::string name;
    std::vector<RegionLine> lines;
  };

  struct Request {
    FieldView view;
    Contours of;
  };
  struct Report {
    std::vector<Family> families;
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
