#pragma once

#include <array>

#include "engine/simulation/outline.h"
#include "web/plot/tracer.h"

namespace saddle {

/// Lays three of a trail's columns on the screen.
struct Projection {
  std::array<Index, 3> columns{};
  /// To right and down in pixels, and toward the viewer from −1 to 1.
  Eigen::Matrix3d map = Eigen::Matrix3d::Zero();
  Eigen::Vector3d origin = Eigen::Vector3d::UnitZ();
  Box clip;

  Eigen::Vector3d at(const Table& table, Index row) const {
    const float* values = table.row(row);
    return origin +
           map * Eigen::Vector3d(values[columns[0]], values[columns[1]], values[columns[2]]);
  }
};

/// Draws all of a run's path: fading back from its head, and as dots where it is too tangled to
/// join.
void draw_trail(Figure& figure, const Trail& trail, const Projection& projection, Pen pen,
                Fading fading);

}  // namespace saddle
