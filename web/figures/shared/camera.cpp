#include "web/figures/shared/camera.h"

#include <numbers>

#include "engine/scenario/view_edits.h"

namespace saddle {

Camera::Camera(const Scenario& scenario)
    : turn_(scenario.view().turn), tilt_(scenario.view().tilt) {
  const double a = turn_ * std::numbers::pi / 180;
  const double e = tilt_ * std::numbers::pi / 180;
  axes_ = Eigen::Matrix3d{{-std::sin(a), std::cos(a), 0},
                          {std::cos(a) * std::sin(e), std::sin(a) * std::sin(e), -std::cos(e)},
                          {std::cos(a) * std::cos(e), std::sin(a) * std::cos(e), std::sin(e)}}
              .cast<float>();
}

void Camera::mount(Figure& figure) const {
  figure.turns = true;
  figure.drag = [turn = turn_, tilt = tilt_](Json& scenario, Point moved) {
    const auto tenths = [](double degrees) { return std::round(degrees * 10) / 10; };
    set_view(scenario, &ViewSpec::turn, tenths(std::remainder(turn - 0.4 * moved.x(), 360)));
    set_view(scenario, &ViewSpec::tilt, tenths(std::clamp(tilt + 0.4 * moved.y(), -90.0, 90.0)));
  };
}

}  // namespace saddle
