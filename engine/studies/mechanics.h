#pragma once

#include "engine/families/smooth/smooth_findings.h"
#include "engine/studies/study.h"

namespace saddle {

/// A smooth game's Jacobian where a run now is, and the eigenvalues of the run's step there.
struct LocalMechanics : Study {
  static constexpr StudyTraits kTraits{.long_slices = true};

  struct Request {
    Index run;
  };
  struct Report {
    Eigen::MatrixXf jacobian;  ///< Empty if it is not finite.
    Mechanics mechanics;
    /// Of the step; or for a flow, which has none, the rates of growth. Empty if the step is not
    /// linear.
    Curve eigenvalues;
    std::optional<double> radius;  ///< The spectral radius of the step.
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
