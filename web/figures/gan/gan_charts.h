#pragma once

#include "web/figures/shared/spread.h"

namespace saddle {

FigureBuilder modes_figure, divergence_figure, quality_figure, gan_losses_figure;

/// What a GAN is judged by over several seeds.
SeededMeasure gan_measure(const GameSpec& game);

}  // namespace saddle
