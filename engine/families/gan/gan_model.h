#pragma once

#include "engine/families/gan/network.h"
#include "engine/rules/objective.h"

namespace saddle {

/// The networks work on (point − origin)/unit, so that data in any units trains alike.
struct DataScale {
  Eigen::Vector2d origin = Eigen::Vector2d::Zero();
  Eigen::Vector2d unit = Eigen::Vector2d::Ones();

  /// A point of the networks, in the data's own units.
  Eigen::Vector2d restored(const Eigen::Vector2d& point) const {
    return origin + unit.cwiseProduct(point);
  }
};
BOOST_DESCRIBE_STRUCT(DataScale, (), (origin, unit))

/// Equal Gaussians in the plane.
struct Mixture {
  Eigen::Matrix2Xd centres;  ///< In the networks' units.
  double spread = 0;
  /// Whether the centres are modes whose discs of good samples do not overlap. Only then do counts
  /// of modes and of good samples say anything. Drawn or opened points are samples, not modes.
  bool has_modes = false;
  DataScale scale;

  /// A sample is good when it lies this near to a centre.
  double good_radius() const { return std::max(3 * spread, 0.15); }
  Eigen::Vector2d sample(Random& random) const {
    const Index centre = random.below(centres.cols());
    const double x = random.normal();
    return centres.col(centre) + spread * Eigen::Vector2d(x, random.normal());
  }
};

struct GanModel {
  Mixture data;
  NetworkShape generator;
  NetworkShape discriminator;
  Index batch;
  GanLoss loss;
  std::uint64_t seed;

  /// The discriminator's weights, then the generator's.
  Vector initial_weights() const {
    Vector weights(discriminator.size() + generator.size());
    weights << discriminator.initial_weights(Random(seed, Purpose::weights, 0)),
        generator.initial_weights(Random(seed, Purpose::weights, 1));
    return weights;
  }
};

}  // namespace saddle
