#pragma once

#include "web/figures/shared/scene.h"

namespace saddle {

FigureBuilder convergence_figure, map_figure, bifurcation_figure, covariance_figure, growth_figure;

}  // namespace saddle
