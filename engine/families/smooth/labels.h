#pragma once

#include "engine/families/smooth/smooth_findings.h"
#include "engine/families/smooth/smooth_game.h"

namespace saddle {

Mechanics mechanics_of(const Matrix& jacobian);
/// Labels a zero of ξ. In a `conservative` game the flow keeps ‖ξ‖, so no point attracts.
FixedPoint describe_fixed_point(SmoothGame& game, const Vector& w, bool conservative);

}  // namespace saddle
