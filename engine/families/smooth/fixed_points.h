#pragma once

#include "engine/base/task.h"
#include "engine/families/smooth/smooth_findings.h"
#include "engine/families/smooth/smooth_spec.h"

namespace saddle {

/// Adds the game's mechanics, and the fixed points that a search finds, each with its labels. It
/// begins from seeded points round the origin and the start, and from where each run goes.
Task find_fixed_points(const SmoothSpec& spec, Circumstances circumstances,
                       std::optional<SmoothFindings>& findings);

}  // namespace saddle
