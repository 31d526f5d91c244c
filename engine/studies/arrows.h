#pragma once

#include "engine/studies/region.h"
#include "engine/studies/study.h"

namespace saddle {

/// Two velocities at one point of a portrait, in units of the field's typical speed.
struct Arrows : Study {
  static constexpr StudyTraits kTraits{.fleeting = true};

  struct Request {
    FieldView view;
    Region::Point point;
  };
  struct Report {
    Eigen::Vector3f field;  ///< Of plain descent, −ξ.
    Eigen::Vector3f rule;   ///< Of the rule, −g.
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
