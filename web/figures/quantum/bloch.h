#pragma once

#include "web/figures/shared/scene.h"

namespace saddle {

FigureBuilder bloch_figure;

}  // namespace saddle
