#pragma once

#include <vector>

#include "engine/base/types.h"

namespace saddle {

using Polyline = std::vector<Eigen::Vector2d>;

/// Where values on a lattice cross a level, in the lattice's own indices. Each cell is cut into two
/// triangles along its falling diagonal, and a triangle with a NaN corner is left out.
std::vector<Polyline> level_lines(const Matrix& values, double level);

}  // namespace saddle
