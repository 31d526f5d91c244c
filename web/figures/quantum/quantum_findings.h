#pragma once

#include "web/figures/shared/finding_text.h"
#include "web/figures/shared/scene.h"

namespace saddle {

Sections quantum_findings(const Scene& scene);

}  // namespace saddle
