#include <format>

#include "engine/scenario/game_spec.h"

namespace saddle {
namespace {

std::vector<std::string> read_variables(const Node& list, Parameters& names) {
  std::vector<std::string> variables;
  for (Index i = 0, count = list.expect_list(1, kMaxVariables, "names"); i < count; ++i) {
    const std::string& name = list.at(i).text(kMaxLabel);
    if (!is_free_name(name)) list.at(i).refuse(in_quotes(name) + " cannot name a variable");
    if (!names.emplace(name, 0).second)
      list.at(i).refuse(std::format("the name {} is already taken", in_quotes(name)));
    variables.push_back(name);
  }
  return variables;
}

}  // namespace

GameSpec read_smooth_game(const Node& node, const Parameters& parameters) {
  node.expect_keys({"kind", "players"});
  const Node players = node["players"];
  const Index count = players.expect_list(1, kMaxSmoothPlayers, "players");
  SmoothSpec spec{.parameters = parameters};
  Parameters names = parameters;
  std::vector<std::string> titles;
  for (Index i = 0; i < count; ++i) {
    const Node player = players.at(i);
    player.expect_keys({"variables", "loss", "name"});
    spec.players.push_back({read_variables(player["variables"], names), player["loss"].formula()});
    titles.push_back(player.has("name") ? player["name"].text(kMaxLabel)
                                        : std::format("Player {}", i + 1));
  }
  if (std::ssize(spec.variables()) > kMaxVariables)
    players.refuse(std::format("a game has at most {} variables", kMaxVariables));
  // Evaluating a loss once finds any name that is not defined.
  for (Index i = 0; i < count; ++i)
    players.at(i)["loss"].placing([&] { return spec.players[i].loss.value(names); });
  return {Kind::smooth, node.json(), titles, spec.slices(), std::move(spec)};
}

}  // namespace saddle
