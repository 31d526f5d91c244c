#pragma once

#include "web/figures/scene.h"

namespace saddle {

/// What the analysis found, in words: a list of `{"heading", "lines"}`.
Json findings_text(const Scene& scene);
/// Where each run stands: a list of `{"name", "colour", "text"}`.
Json standings_text(const Scene& scene);

}  // namespace saddle
