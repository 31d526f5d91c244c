#pragma once

#include "web/figures/shared/scene.h"

namespace saddle {

FigureBuilder ensemble_figure, mean_square_figure;

}  // namespace saddle
