#pragma once

#include "web/figures/shared/scene.h"

namespace saddle {

/// Lists a trail in time, with some of its columns.
void tabulate_trail(Figure& figure, const Scene& scene, const std::string& series,
                    const Trail& trail, const Columns& columns);

}  // namespace saddle
