#pragma once

#include "web/figures/shared/scene.h"

namespace saddle {

FigureBuilder lyapunov_figure, lyapunov_map_figure, section_figure;

bool has_lyapunov_exponent(const Scenario& scenario, Index run);
/// The flow that a section is of: the run in focus, or else the first flow.
std::optional<Index> sectioned_run(const Scenario& scenario);
/// The two coordinates that a section is drawn in.
std::array<Index, 2> section_axes(const Scenario& scenario);

}  // namespace saddle
