#pragma once

#include "web/figures/scene.h"

namespace saddle {

/// The variables of a smooth game on the axes of its portraits: the view's, then the first others.
std::vector<Index> shown_variables(const Scenario& scenario, Index count);

}  // namespace saddle
