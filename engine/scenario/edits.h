#pragma once

#include "engine/scenario/scenario.h"

// Edits of a scenario. Each changes the JSON, which is then read again, so that an edit is checked
// exactly as a file is. The other *_edits.h hold those of the view, the runs and each family's
// game.
namespace saddle {

/// Sentences for the user, on what an edit could not keep.
using Remarks = std::vector<std::string>;

/// A scenario that is being changed.
struct Edit {
  explicit Edit(const Scenario& scenario) : before(scenario), json(scenario.json()) {}

  void remark(const std::string& sentence) {
    if (!std::ranges::contains(remarks, sentence)) remarks.push_back(sentence);
  }

  const Scenario& before;
  Json json;
  Remarks remarks;
};

// Empty words are removed.
void set_title(Json& scenario, const std::string& title);
void set_notes(Json& scenario, const std::string& notes);
void set_parameter(Json& scenario, const std::string& name, const Json& cell);
/// Throws a Refusal that says what uses it, if anything does.
void remove_parameter(Edit& edit, const std::string& name);
/// Takes an entry for each player.
void set_start(Json& scenario, const Json& start);
const Json& player_start(const Json& scenario, int player);
void set_player_start(Json& scenario, int player, const Json& entry);
/// Another start each time. It is written out, so the seed, and any random game, stay as they are.
Json next_random_start(const Scenario& scenario);
void set_seed(Json& scenario, const Json& seed);
void set_stop(Json& scenario, bool in_steps, const Json& amount);
void remove_stop(Json& scenario);

inline Json& written_game(Json& scenario) { return scenario["game"]; }
/// Puts another game into a scenario, with a seeded start off the centre and the runs that suit it.
Remarks replace_game(Json& scenario, const Json& game);
/// A whole scenario for a game that has just been entered.
Json scenario_for(const Json& game, const std::string& title);

}  // namespace saddle
