#pragma once

#include "web/figures/shared/scene.h"

namespace saddle {

FigureBuilder cloud_figure, volume_figure;

}  // namespace saddle
