#pragma once

#include "engine/families/strategic/analysis/exact_game.h"

namespace saddle {

/// Adds every extreme equilibrium of two players, their components, and a zero-sum game's value.
Task enumerate_equilibria(const ExactGame& game, StrategicFindings& findings);

}  // namespace saddle
