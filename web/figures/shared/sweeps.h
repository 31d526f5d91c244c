#pragma once

#include "web/figures/shared/scene.h"

namespace saddle {

// Where runs converge, along one setting and over two.
FigureBuilder convergence_figure, map_figure;

}  // namespace saddle
