#pragma once

#include "web/figures/shared/scene.h"

namespace saddle {

FigureBuilder joint_play_figure, coarse_gap_figure;

}  // namespace saddle
