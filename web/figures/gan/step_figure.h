#pragma once

#include "web/figures/shared/scene.h"

namespace saddle {

FigureBuilder one_step_figure;

}  // namespace saddle
