#include "engine/scenario/smooth_edits.h"

#include <format>

#include "engine/scenario/edits.h"
#include "engine/scenario/view_edits.h"

namespace saddle {
namespace {

constexpr std::string_view kVariables = "variables";

Json& written_players(Json& scenario) { return written_game(scenario)["players"]; }

void replace_players(Json& scenario, const Json& players) {
  std::map<Json, Json> starts;
  const Json& old = scenario["start"];
  for (std::size_t i = 0; i < old.size(); ++i) {
    for (std::size_t k = 0; k < old[i].size(); ++k)
      starts[written_players(scenario)[i][kVariables][k]] = old[i][k];
  }
  Json start = Json::array();
  for (const Json& player : players) {
    Json& values = start.emplace_back(Json::array());
    for (const Json& name : player[kVariables])
      values.push_back(starts.try_emplace(name, 1).first->second);
  }
  set_start(scenario, start);
  clear_view(scenario, &ViewSpec::orbits);
  replace_game(scenario, {{"kind", "smooth"}, {"players", players}});
}

std::string unused_variable(const Scenario& scenario) {
  const auto& taken = scenario.game().as<SmoothSpec>().variables;
  for (int k = 0;; ++k) {
    const std::string name = k < 6 ? std::string(1, "xyzuvw"[k]) : std::format("x{}", k - 5);
    if (!std::ranges::contains(taken, name) && !scenario.parameters().contains(name)) return name;
  }
}

}  // namespace

void set_loss(Json& scenario, int player, const std::string& loss) {
  written_players(scenario)[player]["loss"] = loss;
}

void set_variables(Json& scenario, int player, const Json& names) {
  Json players = written_players(scenario);
  players[player][kVariables] = names;
  replace_players(scenario, players);
}

void add_smooth_player(Json& scenario, const Scenario& checked) {
  const std::string variable = unused_variable(checked);
  Json players = written_players(scenario);
  players.push_back({{kVariables, Json::array({variable})}, {"loss", variable + "^2/2"}});
  replace_players(scenario, players);
}

void remove_smooth_player(Json& scenario, int player) {
  Json players = written_players(scenario);
  players.erase(player);
  replace_players(scenario, players);
}

}  // namespace saddle
