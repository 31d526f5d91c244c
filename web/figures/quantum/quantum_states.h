#pragma once

#include "web/figures/shared/scene.h"

namespace saddle {

FigureBuilder density_matrices_figure, spectrum_figure, eigenvalue_plane_figure;

}  // namespace saddle
