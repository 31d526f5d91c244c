#include "engine/scenario/edits.h"

#include <format>

#include "engine/families/strategic/complex_cells.h"
#include "engine/math/hermitian.h"
#include "engine/scenario/places.h"
#include "engine/scenario/run_edits.h"
#include "engine/scenario/view_edits.h"

namespace saddle {

void set_title(Json& scenario, const std::string& title) {
  if (title.empty()) scenario.erase("title");
  else scenario["title"] = title;
}

void set_notes(Json& scenario, const std::string& notes) {
  if (notes.empty()) scenario.erase("notes");
  else scenario["notes"] = notes;
}

void set_parameter(Json& scenario, const std::string& name, const Json& cell) {
  scenario["parameters"][name] = cell;
}

void remove_parameter(Edit& edit, const std::string& name) {
  edit.json["parameters"].erase(name);
  if (Json* sliders = written_view(edit.json, &ViewSpec::sliders)) sliders->erase(name);
  try {
    edit.before.with({{"parameters", edit.json["parameters"]}});
  } catch (const Refusal& refusal) {
    throw Refusal("", std::format("{0} uses {1}, so {1} cannot be removed.",
                                  place_in_words(edit.before, refusal.place), name));
  }
}

void set_start(Json& scenario, const Json& start) { scenario["start"] = start; }

const Json& player_start(const Json& scenario, int player) { return scenario["start"][player]; }

void set_player_start(Json& scenario, int player, const Json& entry) {
  scenario["start"][player] = entry;
}

Json next_random_start(const Scenario& scenario) {
  const GameSpec& game = scenario.game();
  const std::uint64_t seed = std::hash<std::string>()(to_text(scenario.written_start()));
  Json start = game.off_centre_start(seed);
  const Vector x = game.read_start(Node(start, ""), {}, seed).x;
  const auto rounded = [](Complex entry) {
    return Complex(std::round(entry.real() * 1e4) / 1e4, std::round(entry.imag() * 1e4) / 1e4);
  };
  for (int i = 0; i < game.count(); ++i) {
    if (start[i].is_string())
      start[i] = complex_matrix_json(matrix_of(game.slices[i].of(x)).unaryExpr(rounded));
  }
  return start;
}

void set_seed(Json& scenario, const Json& seed) { scenario["seed"] = seed; }

void set_stop(Json& scenario, bool in_steps, const Json& amount) {
  scenario["stop"] = {{stop_setting(in_steps).id, amount}};
}

void remove_stop(Json& scenario) { scenario.erase("stop"); }

Remarks replace_game(Json& scenario, const Json& game) {
  const Scenario bare({{"version", Scenario::kVersion},
                       {"game", game},
                       {"parameters", scenario.value("parameters", Json::object())},
                       {"seed", scenario.value("seed", Json(1))}});
  written_game(scenario) = game;
  scenario.erase("start");
  if (!bare.game().can.sampled) set_start(scenario, bare.game().off_centre_start(bare.seed()));
  clear_view(scenario, &ViewSpec::orbits);
  return keep_runs_that_suit(scenario, bare.game());
}

Json scenario_for(const Json& game, const std::string& title) {
  Json scenario{{"version", Scenario::kVersion}};
  if (!title.empty()) set_title(scenario, title);
  replace_game(scenario, game);
  return scenario;
}

}  // namespace saddle
