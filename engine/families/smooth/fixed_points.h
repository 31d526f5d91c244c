#pragma once

#include <optional>

#include "engine/base/task.h"
#include "engine/families/smooth/smooth_findings.h"
#include "engine/families/smooth/smooth_game.h"

namespace saddle {

/// A zero of ξ near a guess.
std::optional<Vector> fixed_point_near(SmoothGame& game, const Vector& guess);
/// The fixed point that predictions are about: the one found from the start, or else from 0.
std::optional<Vector> reference_fixed_point(SmoothGame& game, const Vector& start);

Mechanics mechanics_of(const Matrix& jacobian);

/// Adds the fixed points that a search from seeded starts finds, each with its labels, and the
/// game's mechanics.
Task find_fixed_points(const SmoothLosses& spec, std::optional<SmoothFindings>& findings);

}  // namespace saddle
