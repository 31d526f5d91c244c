#include "engine/scenario/edits.h"

#include <fmt/format.h>

#include "engine/families/strategic/complex_cells.h"
#include "engine/formula/rule_program.h"
#include "engine/math/hermitian.h"
#include "engine/scenario/places.h"
#include "engine/scenario/run_edits.h"
#include "engine/scenario/view_edits.h"

namespace saddle {
namespace {

/// Whether a name is a factor or a term of any text within a part of a game, labels aside.
bool is_named_in(const Json& part, const Vocabulary& vocabulary, const std::string& name) {
  if (part.is_structured()) {
    for (const auto& [key, inner] : part.items()) {
      const bool labels =
          key == "strategies" || key == "name" || (key == "players" && inner[0].is_string());
      if (!labels && is_named_in(inner, vocabulary, name)) return true;
    }
    return false;
  }
  try {
    return part.is_string() && Formula(part.get<std::string>(), vocabulary).uses(name);
  } catch (const Refusal&) {
    return false;
  }
}

/// A formula may still be read without one of its parameters: e would be Euler's number, and ab a
/// product.
bool some_formula_names(const Scenario& scenario, const std::string& name) {
  Parameters names = scenario.parameters();
  for (const Coordinate& coordinate : scenario.game().coordinates()) names[coordinate.name];
  const auto is_in_rule = [&](const RunSpec& run) {
    return run.rule->typed && std::ranges::contains(run.formula->program->parameters, name);
  };
  return is_named_in(scenario.game().json, Vocabulary::of(names), name) ||
         is_named_in(scenario.written_start(), Vocabulary::of(names), name) ||
         std::ranges::any_of(scenario.runs(), [&](const RunSpec& run) {
           return std::ranges::any_of(run.phases(), [&](const RunSpec* phase) {
             return is_in_rule(*phase) || std::ranges::any_of(phase->own_rules, is_in_rule);
           });
         });
}

}  // namespace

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
    throw Refusal("", fmt::format("{0} uses {1}, so {1} cannot be removed.",
                                  place_in_words(edit.before, refusal.place), name));
  }
  if (some_formula_names(edit.before, name))
    throw Refusal("", fmt::format("A formula uses {0}, so {0} cannot be removed.", name));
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
  return keep_runs_that_suit(scenario, bare.game(), bare.parameters());
}

Json scenario_for(const Json& game, const std::string& title) {
  Json scenario{{"version", Scenario::kVersion}};
  if (!title.empty()) set_title(scenario, title);
  replace_game(scenario, game);
  return scenario;
}

}  // namespace saddle
