#pragma once

#include "engine/families/game_spec.h"

namespace saddle {

/// Checks a scenario's `game`, of any kind.
std::unique_ptr<GameSpec> read_game(const Node& node, const Parameters& parameters,
                                    std::uint64_t seed);

}  // namespace saddle
