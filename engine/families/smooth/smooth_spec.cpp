#include "engine/families/smooth/smooth_spec.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/families/findings.h"
#include "engine/families/smooth/fixed_points.h"
#include "engine/families/smooth/smooth_dynamics.h"

namespace saddle {
namespace {

void claim_name(const Node& node, const std::string& name, const char* thing, Parameters& names) {
  if (!is_free_name(name)) node.refuse(fmt::format("{} cannot name a {}", in_quotes(name), thing));
  if (!names.emplace(name, 0).second)
    node.refuse(fmt::format("the name {} is already taken", in_quotes(name)));
}

std::vector<std::string> read_variables(const Node& list, Parameters& names) {
  std::vector<std::string> variables;
  for (Index i = 0, count = list.expect_list(1, kMaxVariables, "names"); i < count; ++i)
    claim_name(list.at(i), variables.emplace_back(list.at(i).text(kMaxLabel)), "variable", names);
  return variables;
}

// Evaluating a formula once finds any name that is not defined.
Formula read_defined(const Node& node, const Parameters& names) {
  Formula formula = read_formula(node, Vocabulary::of(names));
  node.placing([&] { return formula.value(names); });
  return formula;
}

/// Each after those that it uses.
std::vector<SmoothLosses::Definition> read_definitions(const Node& node, const Parameters& names) {
  std::vector<SmoothLosses::Definition> left;
  std::set<std::string> waiting;
  for (const auto& [name, cell] : node.json().items())
    left.push_back({*waiting.insert(name).first, read_defined(node[name], names)});
  const auto is_awaited = [&](const Term& term) {
    return term.op == Op::name && waiting.contains(term.word);
  };
  std::vector<SmoothLosses::Definition> ordered;
  while (!left.empty()) {
    const auto ready = std::ranges::find_if(left, [&](const auto& one) {
      return std::ranges::none_of(one.formula.terms(), is_awaited);
    });
    if (ready == left.end())
      node.refuse(
          fmt::format("{} cannot be worked out, since definitions use each other in a circle",
                      listed({waiting.begin(), waiting.end()})));
    waiting.erase(ready->name);
    ordered.push_back(std::move(*ready));
    left.erase(ready);
  }
  return ordered;
}

Bounds read_bounds(const Node& node, const std::vector<std::string>& variables,
                   const Parameters& parameters) {
  node.expect_keys({variables.begin(), variables.end()});
  const Index size = std::ssize(variables);
  Bounds bounds{Vector::Constant(size, -kInfinity), Vector::Constant(size, kInfinity)};
  for (Index i = 0; i < size; ++i) {
    if (!node.has(variables[i])) continue;
    const Node pair = node[variables[i]];
    pair.expect_list(2, 2, "bounds, each a number or null,");
    if (!pair.json()[0].is_null()) bounds.low[i] = read_constant(pair.at(0), parameters);
    if (!pair.json()[1].is_null()) bounds.high[i] = read_constant(pair.at(1), parameters);
    if (bounds.low[i] >= bounds.high[i]) pair.refuse("the lower bound must be below the upper one");
  }
  return bounds.low.array().isInf().all() && bounds.high.array().isInf().all() ? Bounds() : bounds;
}

}  // namespace

SmoothSpec::SmoothSpec(const Node& node, const Parameters& parameters)
    : losses{.parameters = parameters} {
  node.expect_keys({"kind", "players", "definitions", "bounds"});
  const Node list = node["players"];
  Parameters names = parameters;
  std::vector<std::vector<std::string>> owned;
  for (Index i = 0, size = list.expect_list(1, kMaxSmoothPlayers, "players"); i < size; ++i) {
    const Node player = list.at(i);
    player.expect_keys({"variables", "loss", "name"});
    variables.append_range(owned.emplace_back(read_variables(player["variables"], names)));
    players.push_back(player.has("name") ? player["name"].text(kMaxLabel)
                                         : fmt::format("Player {}", i + 1));
  }
  if (std::ssize(variables) > kMaxVariables)
    list.refuse(fmt::format("a game has at most {} variables", kMaxVariables));

  const Node definitions = node.object_at("definitions");
  definitions.expect_object();
  for (const auto& [name, cell] : definitions.json().items())
    claim_name(definitions, name, "definition", names);
  losses.definitions = read_definitions(definitions, names);
  for (Index i = 0; i < std::ssize(owned); ++i) {
    losses.players.push_back({owned[i], read_defined(list.at(i)["loss"], names)});
    loss_texts.push_back(cell_text(list.at(i)["loss"].json()));
  }
  losses.bounds = read_bounds(node.object_at("bounds"), variables, parameters);
  slices = losses.slices();
  can = {.losses = true};
  json = node.json();
}

Start SmoothSpec::read_start(const Node& node, const Parameters& parameters,
                             std::uint64_t seed) const {
  const Vector written = GameSpec::read_start(node, parameters, seed).x;
  const Vector inside = losses.bounds.clipped(written);
  return {inside, inside != written};
}

// The prefix keeps a variable called "time" or "step" apart from those columns.
std::vector<Coordinate> SmoothSpec::coordinates() const {
  std::vector<Coordinate> all;
  for (int i = 0; i < count(); ++i) {
    for (const std::string& name : losses.players[i].variables)
      all.push_back({.column = "w." + name, .name = name, .player = i, .symbol = name});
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
