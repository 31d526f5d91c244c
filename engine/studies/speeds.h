#pragma once

#include "engine/studies/region.h"
#include "engine/studies/study.h"

namespace saddle {

/// The field on a lattice over a region.
struct Speeds : Study {
  using Request = FieldView;
  struct Report {
    /// In a flat region its speed, from 0 to 1. On a line, a column of its signed rate.
    Eigen::MatrixXf values;
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
