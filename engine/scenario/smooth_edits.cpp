#include "engine/scenario/smooth_edits.h"

#include <format>

#include "engine/scenario/run_edits.h"
#include "engine/scenario/view_edits.h"

namespace saddle {
namespace {

using Names = std::vector<std::string>;
using Renamings = std::map<std::string, std::string>;

constexpr std::string_view kVariables = "variables";
constexpr std::string_view kLoss = "loss";

// These edits read the JSON and not the checked game, since several may be tried together.
Json& written_players(Json& scenario) { return written_game(scenario)["players"]; }

Names all_variables(const Json& players) {
  Names names;
  for (const Json& player : players) names.append_range(player[kVariables].get<Names>());
  return names;
}

bool some_loss_uses(const Json& players, const std::string& name) {
  return std::ranges::any_of(
      players, [&](const Json& player) { return Formula(cell_text(player[kLoss])).uses(name); });
}

bool is_in_use(Edit& edit, const std::string& name) {
  const Json& players = written_players(edit.json);
  return edit.before.parameters().contains(name) ||
         std::ranges::contains(all_variables(players), name) || some_loss_uses(players, name);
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

void rename(Json& scenario, const Renamings& pairs) {
  const auto now = [&](const std::string& name) {
    return pairs.contains(name) ? pairs.at(name) : name;
  };
  const auto rename_all = [&](Json& names) {
    for (Json& name : names) name = now(name);
  };
  for (Json& player : written_players(scenario)) {
    rename_all(player[kVariables]);
    if (player[kLoss].is_string()) player[kLoss] = renamed(player[kLoss].get<std::string>(), now);
  }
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
  written_players(edit.json) = players;
}

}  // namespace

void set_loss(Json& scenario, int player, const std::string& loss) {
  written_players(scenario)[player][kLoss] = loss;
}

void set_variables(Edit& edit, int player, const std::vector<std::string>& names) {
  rename(edit.json, renamings(edit, written_players(edit.json)[player][kVariables], names));
  Json players = written_players(edit.json);
  players[player][kVariables] = names;
  replace_players(edit, players);
}

void add_smooth_player(Edit& edit) {
  std::string variable;
  for (int k = 0; variable.empty() || is_in_use(edit, variable); ++k)
    variable = k < 6 ? std::string(1, "xyzuvw"[k]) : std::format("x{}", k - 5);
  Json players = written_players(edit.json);
  players.push_back({{kVariables, Json::array({variable})}, {kLoss, variable + "^2/2"}});
  replace_players(edit, players);
}

void remove_smooth_player(Edit& edit, int player) {
  Json players = written_players(edit.json);
  const Names own = players[player][kVariables];
  players.erase(player);
  const Vector start = edit.before.game().slices[player].of(edit.before.start());
  Names frozen;
  for (std::size_t k = 0; k < own.size(); ++k) {
    if (some_loss_uses(players, own[k]))
      set_parameter(edit.json, frozen.emplace_back(own[k]), start[k]);
  }
  if (!frozen.empty())
    edit.remark(std::format("Other losses use {}, so {}.", listed(frozen),
                            frozen.size() > 1 ? "they are now sliders" : "it is now a slider"));
  replace_players(edit, players);
}

}  // namespace saddle
