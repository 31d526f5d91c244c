#pragma once

#include "web/figures/shared/scene.h"

namespace saddle {

FigureBuilder flow_limit_figure, entropy_rate_figure, entropy_change_figure, returns_figure;

}  // namespace saddle
