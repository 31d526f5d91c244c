#pragma once

#include "engine/families/strategic/analysis/exact_game.h"

namespace saddle {

/// Adds a population's rest points under the replicator, and continua of them.
Task find_rest_points(const ExactGame& game, StrategicFindings& findings);

}  // namespace saddle
