#pragma once

#include "engine/families/smooth/smooth_dynamics.h"
#include "engine/families/smooth/smooth_findings.h"

namespace saddle {

/// The rest points of a rule in a smooth game. An adjustment can move the game's fixed points, as
/// LOLA's does, and add others, as consensus does.
Task find_smooth_rests(SmoothDynamics& dynamics, const SmoothFindings& findings,
                       std::vector<Rest>& rests);

}  // namespace saddle
