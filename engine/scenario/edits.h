#pragma once

#include "engine/scenario/scenario.h"

// Edits that must change several parts of a scenario together to leave it valid.
namespace saddle {

/// Puts another game into a scenario. If its players differ, the start becomes a seeded one off the
/// centre, and whatever was shaped to the old game is dropped.
void replace_game(Json& scenario, const Json& game);
/// A whole scenario for a game that has just been entered.
Json scenario_for(const Json& game, const std::string& title);
/// Sets one key of a run, and keeps those of its other keys that still apply.
void change_run(Json& scenario, const GameSpec& game, Index run, std::string_view key,
                const Json& value);
/// A run that suits the game and is not yet in the scenario, if there is one.
Json another_run(const Scenario& scenario);
void remove_run(Json& scenario, Index run);

}  // namespace saddle
