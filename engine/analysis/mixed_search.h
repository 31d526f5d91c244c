#pragma once

#include "engine/scenario/state.h"
#include "engine/task.h"

namespace saddle {

/// Adds the mixed equilibria of a matrix game that a search from seeded starts finds. Each is right
/// to a gap of 1e-10 of the payoffs' width; others may exist.
Task search_mixed_equilibria(const GameSpec& spec, Json& findings);

}  // namespace saddle
