#pragma once

#include "web/figures/shared/scene.h"

namespace saddle {

FigureBuilder fixation_figure, stationary_figure;

/// The Moran process that figures are of: the run in focus, or else the first.
std::optional<Index> moran_run(const Scenario& scenario);

}  // namespace saddle
