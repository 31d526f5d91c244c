#pragma once

#include "web/figures/shared/scene.h"

namespace saddle {

/// Where a run stands, in a line.
std::string standing_text(const Scene& scene, Index run);

}  // namespace saddle
