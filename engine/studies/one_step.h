#pragma once

#include "engine/studies/study.h"

namespace saddle {

/// The inside of the step that a GAN has just taken. Before the first, nothing has moved, and the
/// pulls are those of that step.
struct OneStep : Study {
  static constexpr StudyTraits kTraits{.is_run = true};
  static constexpr Index kSamples = 300;
  static constexpr Index kMeshSide = 13;

  /// The networks on one side of the step.
  struct Side {
    Eigen::Matrix2Xf samples;
    Eigen::MatrixXf scores;  ///< As in GanPictures.
    /// The generator on a lattice within ±2, of the odd latents against the even ones.
    Eigen::Matrix2Xf mesh;
    Eigen::Vector2f losses;  ///< On the step's batch.
  };

  struct Request {
    Index run;
  };
  struct Report {
    Step steps = 0;
    bool diverged = false;
    Eigen::Matrix2Xf noise;  ///< The samples' first two latents.
    Side before;
    Side after;
    Eigen::Vector2f moved;  ///< How far each network's weights went.
    /// The velocity of the samples as the generator descends ξ, and Aᵀξ. The second is empty where
    /// it would need third derivatives.
    Eigen::Matrix2Xf pull;
    Eigen::Matrix2Xf adjustment;
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
