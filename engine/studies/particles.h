#pragma once

#include "engine/studies/region.h"
#include "engine/studies/study.h"

namespace saddle {

/// Particles that drift along a run's field as the clock runs. They are for the eye alone.
struct Particles : Study {
  struct Request {
    FieldView view;
    Index count;
    bool in_steps;  ///< Whether the clock counts steps.
  };
  struct Report {
    Eigen::Matrix3Xf points;
    Eigen::Matrix3Xf velocities;  ///< In units of the field's typical speed.
    Eigen::VectorXf opacities;
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
