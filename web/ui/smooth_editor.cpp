#include <format>

#include "engine/scenario/edits.h"
#include "web/ui/panels.h"

namespace saddle {
namespace {

/// Replaces the players. A variable that was there before keeps its start, and a new one starts
/// at 1.
void replace_players(Json& scenario, const Json& players) {
  std::map<Json, Json> starts;
  for (std::size_t i = 0; i < scenario["start"].size(); ++i) {
    for (std::size_t k = 0; k < scenario["start"][i].size(); ++k)
      starts[scenario["game"]["players"][i]["variables"][k]] = scenario["start"][i][k];
  }
  Json& start = scenario["start"] = Json::array();
  for (const Json& player : players) {
    Json& values = start.emplace_back(Json::array());
    for (const Json& name : player["variables"])
      values.push_back(starts.try_emplace(name, 1).first->second);
  }
  if (scenario.contains("view")) scenario["view"].erase("orbits");
  replace_game(scenario, {{"kind", "smooth"}, {"players", players}});
}

std::string unused_variable(const Scenario& scenario) {
  const auto taken = scenario.game().smooth().variables();
  for (int k = 0;; ++k) {
    const std::string name = k < 6 ? std::string(1, "xyzuvw"[k]) : std::format("x{}", k - 5);
    if (!std::ranges::contains(taken, name) && !scenario.parameters().contains(name)) return name;
  }
}

void player_editor(Form& form, int index) {
  const GameSpec& game = form.scenario().game();
  const Json& player = game.json["players"][index];
  const std::string name = std::format("player.{}", index);
  const auto edited = [index](const Json& scenario, const auto& change) {
    Json players = scenario["game"]["players"];
    change(players, index);
    return players;
  };
  Box row = form.row(26, 3);
  const Box remove = row.cut_right(game.count() > 1 ? 26 : 0);
  form.ui().paint().line(row.cut_left(0.52F * row.width()), game.players[index] + " controls",
                         Type::body, form.ui().theme().muted);
  form.field(
      {name + ".variables", game.players[index] + "'s variables", "Names, set apart by commas."},
      row, list_text(player["variables"]), {}, [=](Json& scenario, const std::string& text) {
        replace_players(scenario, edited(scenario, [&](Json& players, int i) {
                          players[i]["variables"] = cell_list(text);
                        }));
      });
  if (game.count() > 1 &&
      form.ui().button({name + ".remove", "Remove " + game.players[index],
                        "Removes this player, if no other loss uses its variables."},
                       remove.inset(3, 1, 0, 1), Look::quiet, Icon::close)) {
    form.session().try_edit([&](Json& scenario) {
      replace_players(scenario, edited(scenario, [](Json& players, int i) { players.erase(i); }));
    });
  }
  form.faults();
  form.text({name + ".loss", game.players[index] + "'s loss",
             "The loss that this player minimises. It may use + − * / ^, pi, and sin, cos, exp, "
             "log, sqrt, tanh, sigmoid, softplus and abs."},
            cell_text(player["loss"]), [index](Json& scenario, const std::string& text) {
              scenario["game"]["players"][index]["loss"] = text;
            });
}

}  // namespace

void smooth_editor(Form& form) {
  const Scenario& scenario = form.scenario();
  form.note("Each player minimises its own loss.");
  for (int i = 0; i < scenario.game().count(); ++i) player_editor(form, i);
  if (scenario.game().count() == kMaxSmoothPlayers ||
      !form.buttons({{"player.add", "Add a player"}}))
    return;
  const std::string variable = unused_variable(scenario);
  Json players = scenario.game().json["players"];
  players.push_back({{"variables", Json::array({variable})}, {"loss", variable + "^2/2"}});
  form.session().try_edit([&](Json& json) { replace_players(json, players); });
}

}  // namespace saddle
