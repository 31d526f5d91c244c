#pragma once

#include "engine/base/table.h"
#include "engine/studies/study.h"

namespace saddle {

/// A Poincaré section: where one orbit of a flow rises through a plane.
struct PoincareSection : Study {
  struct Request {
    Json run;
    Json start;  ///< Null for the scenario's.
    /// If it is empty, the first coordinate has its mean along the scenario's own orbit.
    std::string plane;
    std::array<Index, 2> axes;  ///< The coordinates that points are given in.
    Index crossings;            ///< The most that are wanted. The work allowed is in proportion.
  };
  struct Report {
    std::string plane;
    Curve points;
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
