#pragma once

#include "web/figures/shared/scene.h"

namespace saddle {

FigureBuilder bifurcation_figure;

}  // namespace saddle
