#include "engine/scenario/smooth_edits.h"

#include <fmt/format.h>

#include <boost/algorithm/string/trim.hpp>

#include "engine/formula/statements.h"
#include "engine/scenario/player_edits.h"
#include "engine/scenario/run_edits.h"
#include "engine/scenario/view_edits.h"

namespace saddle {
namespace {

using Names = std::vector<std::string>;
using Renamings = std::map<std::string, std::string>;

constexpr std::string_view kVariables = "variables";
constexpr std::string_view kLoss = "loss";
constexpr std::string_view kDefinitions = "definitions";
constexpr std::string_view kBounds = "bounds";

// These edits read the JSON and not the checked game, since several may be tried together.
Json& written_players(Json& scenario) { return written_game(scenario)["players"]; }

Names all_variables(const Json& players) {
  Names names;
  for (const Json& player : players) names.append_range(player[kVariables].get<Names>());
  return names;
}

/// The losses and the definitions.
std::vector<Json*> formulas_in(Json& game) {
  std::vector<Json*> formulas;
  for (Json& player : game["players"]) formulas.push_back(&player[kLoss]);
  if (!game.contains(kDefinitions)) return formulas;
  for (Json& definition : game[kDefinitions]) formulas.push_back(&definition);
  return formulas;
}

/// The parameters, the variables and the definitions.
Parameters names_in(Edit& edit) {
  Parameters names = edit.before.parameters();
  for (const std::string& name : all_variables(written_players(edit.json))) names[name];
  for (const Json defined = written_game(edit.json).value(kDefinitions, Json::object());
       const auto& [name, cell] : defined.items())
    names[name];
  return names;
}

bool some_formula_uses(Json game, const Parameters& names, const std::string& name) {
  return std::ranges::any_of(formulas_in(game), [&](const Json* cell) {
    return Formula(cell_text(*cell), Vocabulary::of(names)).uses(name);
  });
}

bool is_in_use(Edit& edit, const std::string& name) {
  Parameters names = names_in(edit);
  return !names.emplace(name, 0).second || some_formula_uses(written_game(edit.json), names, name);
}

Renamings renamings(Edit& edit, const Names& had, Names fresh) {
  Names gone = had;
  std::erase_if(gone, [&](const std::string& name) { return std::ranges::contains(fresh, name); });
  std::erase_if(fresh, [&](const std::string& name) { return std::ranges::contains(had, name); });
  Renamings pairs;
  for (std::size_t k = 0; gone.size() == fresh.size() && k < gone.size(); ++k) {
    if (is_free_name(fresh[k]) && !is_in_use(edit, fresh[k])) pairs[gone[k]] = fresh[k];
  }
  return pairs;
}

/// Keeps the bounds of the variables that are left, under their present names.
void carry_bounds(Json& game, const std::function<std::string(const std::string&)>& now) {
  const Names variables = all_variables(game["players"]);
  const Json bounds = game.value(kBounds, Json::object());
  game.erase(kBounds);
  for (const auto& [name, pair] : bounds.items()) {
    if (std::ranges::contains(variables, now(name)) && pair != Json::array({nullptr, nullptr}))
      game[kBounds][now(name)] = pair;
  }
}

void rename(Edit& edit, const Renamings& pairs) {
  const auto now = [&](const std::string& name) {
    return pairs.contains(name) ? pairs.at(name) : name;
  };
  const auto rename_all = [&](Json& names) {
    for (Json& name : names) name = now(name);
  };
  Json& scenario = edit.json;
  const Parameters names = names_in(edit);
  for (Json* cell : formulas_in(written_game(scenario))) {
    if (cell->is_string()) *cell = renamed(cell->get<std::string>(), Vocabulary::of(names), now);
  }
  for (Json& player : written_players(scenario)) rename_all(player[kVariables]);
  carry_bounds(written_game(scenario), now);
  if (Json* axes = written_view(scenario, &ViewSpec::axes)) rename_all(*axes);
}

/// A start for these players, in which each variable has the value of its source.
Json carried_start(const Json& start, const Json& players, const std::vector<Index>& sources) {
  std::vector<Json> values;
  for (const Json& own : start) values.append_range(own);
  Json carried = Json::array();
  for (auto source = sources.begin(); const Json& player : players) {
    Json& own = carried.emplace_back(Json::array());
    for (std::size_t k = 0; k < player[kVariables].size(); ++k, ++source)
      own.push_back(*source != kNew && *source < std::ssize(values) ? values[*source] : Json(1));
  }
  return carried;
}

/// With as many players as before each stays in its place, and otherwise with its variables.
std::vector<Index> player_sources(const Json& old, const Json& players) {
  std::vector<Index> sources;
  for (const Json& player : players) {
    const auto same = std::ranges::find_if(old, [&](const Json& one) {
      return all_variables(Json::array({one})) == all_variables(Json::array({player}));
    });
    sources.push_back(old.size() == players.size() ? std::ssize(sources)
                      : same == old.end()          ? kNew
                                                   : same - old.begin());
  }
  return sources;
}

void replace_players(Edit& edit, const Json& players) {
  const Names had = all_variables(written_players(edit.json));
  std::vector<Index> sources;
  for (const std::string& name : all_variables(players)) {
    const auto found = std::ranges::find(had, name);
    sources.push_back(found == had.end() ? kNew : found - had.begin());
  }
  set_start(edit.json, carried_start(edit.json["start"], players, sources));
  if (Json* orbits = written_view(edit.json, &ViewSpec::orbits)) {
    for (Json& orbit : *orbits) orbit = carried_start(orbit, players, sources);
  }
  carry_covariances(edit.json, sources);
  carry_players(edit.json, player_sources(written_players(edit.json), players));
  written_players(edit.json) = players;
  carry_bounds(written_game(edit.json), std::identity());
}

}  // namespace

void set_loss(Json& scenario, int player, const std::string& loss) {
  written_players(scenario)[player][kLoss] = loss;
}

std::string definitions_text(const Json& game) {
  std::string text;
  for (const Json defined = game.value(kDefinitions, Json::object());
       const auto& [name, cell] : defined.items())
    text += fmt::format("{}{} = {}", text.empty() ? "" : "\n", name, cell_text(cell));
  return text;
}

void set_definitions(Json& scenario, const std::string& text) {
  Json defined = Json::object();
  for (const Statement& statement : statements_of(text)) {
    within_text(text, statement.head_offset, [&] {
      if (statement.head.empty())
        throw Refusal("", "a definition is a name, = and a formula, as in r = x^2 + y^2");
      const auto tokens = tokens_of(statement.head, Vocabulary::open());
      const std::string name = tokens.size() == 2 ? tokens[0].term.word : statement.head;
      if (defined.contains(name)) throw Refusal("", name + " is defined twice");
      defined[name] = boost::trim_copy(statement.body);
    });
  }
  if (defined.empty()) written_game(scenario).erase(kDefinitions);
  else written_game(scenario)[kDefinitions] = defined;
}

Json written_bounds(const Json& game, const std::string& variable) {
  return game.value(kBounds, Json::object()).value(variable, Json::array({nullptr, nullptr}));
}

void set_bound(Json& scenario, const std::string& variable, int side, const std::string& text) {
  Json& game = written_game(scenario);
  Json pair = written_bounds(game, variable);
  const std::string word = boost::trim_copy(text);
  const bool none =
      word.empty() || word == "none" || word == "inf" || word == "-inf" || word.ends_with("∞");
  pair[side] = none ? Json() : cell_value(text);
  game[kBounds][variable] = pair;
  carry_bounds(game, std::identity());
}

void set_variables(Edit& edit, int player, const std::vector<std::string>& names) {
  rename(edit, renamings(edit, written_players(edit.json)[player][kVariables], names));
  Json players = written_players(edit.json);
  players[player][kVariables] = names;
  replace_players(edit, players);
}

void add_smooth_player(Edit& edit) {
  std::string variable;
  for (int k = 0; variable.empty() || is_in_use(edit, variable); ++k)
    variable = k < 6 ? std::string(1, "xyzuvw"[k]) : fmt::format("x{}", k - 5);
  Json players = written_players(edit.json);
  players.push_back({{kVariables, Json::array({variable})}, {kLoss, variable + "^2/2"}});
  replace_players(edit, players);
}

void remove_smooth_player(Edit& edit, int player) {
  Json players = written_players(edit.json);
  const Names own = players[player][kVariables];
  players.erase(player);
  const Vector start = edit.before.game().slices[player].of(edit.before.start());
  Json rest = written_game(edit.json);
  rest["players"] = players;
  Names frozen;
  for (std::size_t k = 0; k < own.size(); ++k) {
    if (some_formula_uses(rest, names_in(edit), own[k]))
      set_parameter(edit.json, frozen.emplace_back(own[k]), start[k]);
  }
  if (!frozen.empty())
    edit.remark(fmt::format("Other losses use {}, so {}.", listed(frozen),
                            frozen.size() > 1 ? "they are now sliders" : "it is now a slider"));
  replace_players(edit, players);
}

}  // namespace saddle
