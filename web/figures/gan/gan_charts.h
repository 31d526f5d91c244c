#pragma once

#include "web/figures/shared/scene.h"

namespace saddle {

FigureBuilder modes_figure, seeds_figure, quality_figure, gan_losses_figure;

}  // namespace saddle
