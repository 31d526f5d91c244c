#pragma once

#include "engine/studies/region.h"
#include "engine/studies/study.h"

namespace saddle {

/// Evenly spaced curves along the field.
struct Streamlines : Study {
  using Request = FieldView;
  struct Report {
    std::vector<RegionLine> lines;
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
