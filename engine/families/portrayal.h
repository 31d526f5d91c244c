#pragma once

#include <optional>
#include <vector>

#include "engine/base/fields.h"

namespace saddle {

/// How far a rule with a guarantee has come.
struct Certificate {
  double step;
  Step steps;  ///< How many it takes in all.
  Interval payoff_range;
  double scaled_gap;  ///< Of the time average, as a share of that range.
};
BOOST_DESCRIBE_STRUCT(Certificate, (), (step, steps, payoff_range, scaled_gap))

/// How often two players have played each pair of strategies.
struct JointPlay {
  Matrix distribution;
  double coarse_gap = 0;  ///< It is a coarse correlated equilibrium to within this.
};
inline void to_json(Json& json, const JointPlay& play) {
  json = {{"distribution", to_rows(play.distribution)}, {"coarseGap", play.coarse_gap}};
}

/// A GAN's two networks, evaluated in the units that they train in.
struct GanPictures {
  /// Figures show the square within this distance of the origin.
  static constexpr float kReach = 2.2F;
  static constexpr Index kScoreSide = 40;
  static constexpr Index kPulled = 128;
  static constexpr Index kWarpSide = 33;

  Eigen::Matrix2Xf samples;
  Eigen::MatrixXf scores;  ///< The discriminator's, on a lattice over that square, by x and y.
  Eigen::Matrix2Xf pull;   ///< Its gradient at the first kPulled samples.
  Eigen::Matrix2Xf warp;   ///< With two latents, the generator on a lattice of them within ±2.
};

/// What figures show of a run's present state. A game leaves empty what it does not have.
struct Portrayal {
  Vector state;
  std::vector<Eigen::VectorXf> spectra;  ///< Of each player's density matrix, ascending.
  std::optional<Certificate> certificate;
  JointPlay joint_play;  ///< Only if the run measures it.
  GanPictures networks;
};

}  // namespace saddle
