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

  // Written out, since Eigen's product is a call at this layer's level of optimisation.
  [[gnu::always_inline]] Eigen::Vector3d at(const Table& table, Index row) const {
    const float* values = table.row(row);
    const double* m = map.data();
    const double x = values[columns[0]];
    const double y = values[columns[1]];
    const double z = values[columns[2]];
    return {origin.x() + m[0] * x + m[3] * y + m[6] * z,
            origin.y() + m[1] * x + m[4] * y + m[7] * z,
            origin.z() + m[2] * x + m[5] * y + m[8] * z};
  }
};

/// Draws all of a run's path: fading back from its head, and as dots where it is too tangled to
/// join. If it is longer than `most_length`, it is thinned evenly.
void draw_trail(Figure& figure, const Trail& trail, const Projection& projection, Pen pen,
                Fading fading, double most_length);

}  // namespace saddle
