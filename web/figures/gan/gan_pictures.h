#pragma once

#include "web/figures/shared/scene.h"

namespace saddle {

FigureBuilder samples_figure, density_figure, discriminator_figure, warp_figure, film_figure;

}  // namespace saddle
