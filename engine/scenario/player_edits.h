#pragma once

#include "engine/scenario/edits.h"

namespace saddle {

// Edits of what a run's players have of their own.

/// What is written for one of so many players in a run. It is added if it is not there.
Json& written_player(Json& run, Index count, Index player);
/// Sets one of a player's keys, and keeps those of the others that still apply.
void set_player_setting(Edit& edit, Index run, Index player, std::string_view key,
                        const Json& value);
/// The player without the keys that it does not take in this run and game.
Json conformed_player(const Json& player, const Json& run, const Capabilities& can);
/// Rearranges each run's players, given the index that each had before.
void carry_players(Json& scenario, const std::vector<Index>& sources);

}  // namespace saddle
