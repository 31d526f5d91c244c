#pragma once

#include "engine/scenario/game_spec.h"

// The players' strategies or variables, as a scenario's start and a result's state write them.
namespace saddle {

struct Start {
  Vector x;                   ///< Everybody's strategies or variables. Empty in a GAN.
  bool moved_inside = false;  ///< A state on the boundary has no logarithm, and was moved.
};

Start read_start(const Node& node, const GameSpec& game, const Parameters& parameters,
                 std::uint64_t seed);
Json default_start(const GameSpec& game);
/// A seeded start away from the centre, where something will move, written to three digits.
Json off_centre_start(const GameSpec& game, std::uint64_t seed);
/// One entry for each player.
Json state_json(const GameSpec& game, const ConstView& x);
/// Probabilities to three decimals that still sum to 1.
Json rounded_shares(const ConstView& shares);

}  // namespace saddle
