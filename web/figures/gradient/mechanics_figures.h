#pragma once

#include "web/figures/shared/scene.h"

namespace saddle {

FigureBuilder decomposition_figure, multipliers_figure, field_norm_figure, losses_figure,
    variables_figure;

}  // namespace saddle
