#include <format>

#include "engine/scenario/game_spec.h"

namespace saddle {
namespace {

/// The strategy counts, as the first entries of a nested table show them.
std::vector<Index> table_shape(Node table, Index axes) {
  std::vector<Index> counts;
  Index cells = 1;
  for (Index axis = 0; axis < axes; ++axis) {
    counts.push_back(table.expect_list(1, kMaxStrategies, "entries, one for each strategy,"));
    cells *= counts.back();
    if (cells > kMaxCells) table.refuse(std::format("a game has at most {} outcomes", kMaxCells));
    table = table.at(0);
  }
  return counts;
}

Vector read_cells(const Node& table, std::span<const Index> counts, const Parameters& parameters) {
  if (counts.size() == 1) return table.constants(counts[0], parameters);
  table.expect_list(counts[0], counts[0], "entries, one for each strategy,");
  Vector cells;
  for (Index i = 0; i < counts[0]; ++i) {
    const Vector part = read_cells(table.at(i), counts.subspan(1), parameters);
    if (i == 0) cells.resize(counts[0] * part.size());
    cells.segment(i * part.size(), part.size()) = part;
  }
  return cells;
}

/// Labels from an optional list. A missing or empty one is replaced by `fallback(index)`.
std::vector<std::string> read_labels(const std::optional<Node>& list, Index count,
                                     const auto& fallback) {
  if (list) list->expect_list(count, count, "labels");
  std::vector<std::string> labels;
  for (Index i = 0; i < count; ++i) {
    const std::string label = list ? list->at(i).text(kMaxLabel) : "";
    labels.push_back(label.empty() ? fallback(i) : label);
  }
  return labels;
}

std::vector<std::vector<std::string>> read_strategies(const Node& game,
                                                      const std::vector<Index>& counts) {
  const bool given = game.has("strategies");
  if (given)
    game["strategies"].expect_list(std::ssize(counts), std::ssize(counts),
                                   "lists, one for each player,");
  std::vector<std::vector<std::string>> strategies;
  for (Index i = 0; i < std::ssize(counts); ++i) {
    const auto fallback = [&](Index s) {
      return counts[i] <= 26 ? std::string(1, static_cast<char>('A' + s)) : std::to_string(s + 1);
    };
    strategies.push_back(read_labels(given ? std::optional(game["strategies"].at(i)) : std::nullopt,
                                     counts[i], fallback));
  }
  return strategies;
}

}  // namespace

std::vector<std::string> read_player_names(const Node& game, Index count) {
  static constexpr std::array names{"Alice", "Bob", "Carol", "Dave", "Erin"};
  return read_labels(game.has("players") ? std::optional(game["players"]) : std::nullopt, count,
                     [&](Index i) { return count == 1 ? "Population" : names[i]; });
}

GameSpec read_classical_game(const Node& node, Kind kind, const Parameters& parameters) {
  node.expect_keys({"kind", "payoffs", "players", "strategies"});
  const Node payoffs = node["payoffs"];
  std::vector<Index> counts;
  std::vector<Vector> cells;
  if (kind == Kind::population) {
    counts = table_shape(payoffs, 1);
    cells.push_back(read_cells(payoffs, std::array{counts[0], counts[0]}, parameters));
  } else {
    const Index players = payoffs.expect_list(2, kMaxPlayers, "tables, one for each player,");
    counts = table_shape(payoffs.at(0), players);
    for (Index i = 0; i < players; ++i)
      cells.push_back(read_cells(payoffs.at(i), counts, parameters));
  }
  StrategicSpec spec{.dimensions = counts, .strategies = read_strategies(node, counts)};
  spec.build = [counts, cells] { return classical_tensors(counts, cells); };
  return {kind, node.json(), read_player_names(node, std::ssize(counts)), slices_of(counts),
          std::move(spec)};
}

}  // namespace saddle
