#pragma once

#include "engine/families/strategic/analysis/exact_game.h"

namespace saddle {

/// For three players or more. Adds every pure equilibrium, and the mixed ones that a search from
/// seeded starts finds. Each of those is right to a gap of 1e-10 of the payoffs' width.
Task search_equilibria(const ClassicalSpec& spec, const ExactGame& exact,
                       StrategicFindings& findings);

}  // namespace saddle
