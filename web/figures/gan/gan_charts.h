#pragma once

#include "web/figures/shared/scene.h"

namespace saddle {

FigureBuilder modes_figure, divergence_figure, seeds_figure, quality_figure, gan_losses_figure;

}  // namespace saddle
