#pragma once

#include "web/figures/shared/scene.h"

namespace saddle {

FigureBuilder training_sweep_figure, training_map_figure;

}  // namespace saddle
