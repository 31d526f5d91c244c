#pragma once

#include "engine/families/smooth/smooth_game.h"

namespace saddle {

/// A zero of ξ near a guess. A place where ξ has only faded, as far along a sigmoid, is none.
std::optional<Vector> zero_near(SmoothGame& game, const Vector& guess);
/// Whether J is the same everywhere.
bool is_linear(SmoothGame& game);
Vector field_of(Game<double>& game, const Vector& w);
double least_singular_value(const Matrix& matrix);

}  // namespace saddle
