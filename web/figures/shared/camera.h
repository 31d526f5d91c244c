#pragma once

#include "engine/scenario/scenario.h"
#include "web/plot/figure.h"

namespace saddle {

/// An orthographic camera, turned about the z axis and tilted, as the view says.
class Camera {
 public:
  explicit Camera(const Scenario& scenario);

  /// Right, down, and toward the viewer.
  Eigen::Vector3f operator()(const Eigen::Vector3f& world) const { return axes_ * world; }
  const Eigen::Matrix3f& axes() const { return axes_; }
  /// Makes a drag on the figure turn it.
  void mount(Figure& figure) const;

 private:
  double turn_;
  double tilt_;
  Eigen::Matrix3f axes_;
};

}  // namespace saddle
