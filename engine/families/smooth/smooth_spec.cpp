#include "engine/families/smooth/smooth_spec.h"

#include <format>

#include "engine/families/findings.h"
#include "engine/families/smooth/fixed_points.h"
#include "engine/families/smooth/smooth_dynamics.h"

namespace saddle {
namespace {

std::vector<std::string> read_variables(const Node& list, Parameters& names) {
  std::vector<std::string> variables;
  for (Index i = 0, count = list.expect_list(1, kMaxVariables, "names"); i < count; ++i) {
    const std::string name = list.at(i).text(kMaxLabel);
    if (!is_free_name(name)) list.at(i).refuse(in_quotes(name) + " cannot name a variable");
    if (!names.emplace(name, 0).second)
      list.at(i).refuse(std::format("the name {} is already taken", in_quotes(name)));
    variables.push_back(name);
  }
  return variables;
}

}  // namespace

SmoothSpec::SmoothSpec(const Node& node, const Parameters& parameters)
    : losses{.parameters = parameters} {
  node.expect_keys({"kind", "players"});
  const Node list = node["players"];
  Parameters names = parameters;
  for (Index i = 0, size = list.expect_list(1, kMaxSmoothPlayers, "players"); i < size; ++i) {
    const Node player = list.at(i);
    player.expect_keys({"variables", "loss", "name"});
    losses.players.push_back(
        {read_variables(player["variables"], names), read_formula(player["loss"])});
    loss_texts.push_back(cell_text(player["loss"].json()));
    players.push_back(player.has("name") ? player["name"].text(kMaxLabel)
                                         : std::format("Player {}", i + 1));
  }
  variables = losses.variables();
  if (std::ssize(variables) > kMaxVariables)
    list.refuse(std::format("a game has at most {} variables", kMaxVariables));
  slices = losses.slices();
  // Evaluating a loss once finds any name that is not defined.
  for (int i = 0; i < count(); ++i)
    list.at(i)["loss"].placing([&] { return losses.players[i].loss.value(names); });
  can = {.losses = true};
  json = node.json();
}

// The prefix keeps a variable called "time" or "step" apart from those columns.
std::vector<Coordinate> SmoothSpec::coordinates() const {
  std::vector<Coordinate> all;
  for (int i = 0; i < count(); ++i) {
    for (const std::string& name : losses.players[i].variables)
      all.push_back({"w." + name, name, i});
  }
  return all;
}

std::unique_ptr<Dynamics> SmoothSpec::dynamics(const RunSpec& run,
                                               const Conditions& conditions) const {
  return std::make_unique<SmoothDynamics>(*this, run, conditions);
}

Task SmoothSpec::analyse(Circumstances circumstances, Findings& findings) const {
  return find_fixed_points(*this, circumstances, findings.smooth);
}

}  // namespace saddle
