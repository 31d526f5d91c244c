#pragma once

#include "web/figures/shared/scene.h"

namespace saddle {

// What noise does to a run along one setting, measured and predicted.
FigureBuilder covariance_figure, growth_figure;

}  // namespace saddle
