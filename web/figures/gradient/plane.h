#pragma once

#include "web/figures/shared/scene.h"

namespace saddle {

FigureBuilder plane_figure, space_figure;

/// The variables of a smooth game on the axes of its portraits: the view's, then the first others.
std::vector<Index> shown_variables(const Scenario& scenario, Index count);

}  // namespace saddle
