#pragma once

#include <optional>

#include "engine/games/smooth.h"
#include "engine/json.h"
#include "engine/task.h"

namespace saddle {

/// A zero of ξ near a guess.
std::optional<Vector> fixed_point_near(SmoothGame& game, const Vector& guess);
/// The one found from the start, or else from the origin: where predictions linearise a game.
std::optional<Vector> reference_fixed_point(SmoothGame& game, const Vector& start);

/// "potential" if J is symmetric, "Hamiltonian" if it is antisymmetric, and otherwise "mixed".
const char* mechanics_of(const Matrix& jacobian);

/// Adds the fixed points that a search from seeded starts finds, each with its labels, and the
/// game's mechanics.
Task find_fixed_points(const SmoothSpec& spec, Json& findings);

}  // namespace saddle
