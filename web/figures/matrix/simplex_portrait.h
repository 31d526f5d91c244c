#pragma once

#include "web/figures/shared/scene.h"

namespace saddle {

FigureBuilder portrait_figure, paths_figure;

/// Whether a classical game's shares fit a line, triangle, tetrahedron, square, prism or cube, or
/// else each player's do.
bool has_simplex_portrait(const Scenario& scenario);

}  // namespace saddle
