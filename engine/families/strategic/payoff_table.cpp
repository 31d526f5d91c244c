#include "engine/families/strategic/payoff_table.h"

#include <fmt/format.h>

#include <numeric>

namespace saddle {
namespace {

void flatten(const Json& nested, std::vector<Json>& cells) {
  if (!nested.is_array()) return cells.push_back(nested);
  for (const Json& part : nested) flatten(part, cells);
}

Json nested(std::span<const Json> cells, std::span<const Index> counts) {
  if (counts.empty()) return cells[0];
  Json list = Json::array();
  const std::size_t stride = cells.size() / counts[0];
  for (Index i = 0; i < counts[0]; ++i)
    list.push_back(nested(cells.subspan(i * stride, stride), counts.subspan(1)));
  return list;
}

}  // namespace

PayoffTable PayoffTable::of(const ClassicalSpec& game) {
  PayoffTable table{game.dimensions, std::vector<std::vector<Json>>(game.count())};
  if (table.population()) table.counts.push_back(table.counts[0]);
  for (int i = 0; i < game.count(); ++i)
    flatten(table.population() ? game.json["payoffs"] : game.json["payoffs"][i], table.cells[i]);
  if (game.json.contains("players")) table.players = game.json["players"];
  if (game.json.contains("strategies")) table.strategies = game.json["strategies"];
  return table;
}

PayoffTable PayoffTable::zeros(std::vector<Index> counts, Index players) {
  const double size = std::reduce(counts.begin(), counts.end(), 1.0, std::multiplies<double>());
  if (std::ranges::min(counts) < 1 || std::ranges::max(counts) > kMaxStrategies ||
      size > kMaxCells) {
    throw Refusal(
        "", fmt::format("a game has 1 to {} strategies for each player, and at most {} outcomes",
                        kMaxStrategies, kMaxCells));
  }
  return {std::move(counts),
          std::vector(players, std::vector<Json>(static_cast<std::size_t>(size), 0))};
}

Json PayoffTable::game() const {
  Json payoffs = Json::array();
  for (const auto& own : cells) payoffs.push_back(nested(own, counts));
  Json game{{"kind", population() ? "population" : "matrix"},
            {"payoffs", population() ? payoffs[0] : payoffs}};
  if (!players.empty()) game["players"] = players;
  for (const auto& labels : strategies) game["strategies"].push_back(labels);
  return game;
}

Index PayoffTable::index(const Profile& profile) const {
  Index index = 0;
  for (std::size_t axis = 0; axis < counts.size(); ++axis)
    index = index * counts[axis] + profile[axis];
  return index;
}

PayoffTable::Profile PayoffTable::profile(Index index) const {
  Profile profile(counts.size());
  for (auto axis = std::ssize(counts) - 1; axis >= 0; index /= counts[axis--])
    profile[axis] = index % counts[axis];
  return profile;
}

PayoffTable PayoffTable::rearranged(const Origins& origins) const {
  Origins axes = origins;
  if (origins.size() == 1) axes.push_back({origins[0].player == 0 ? 1 : 0, origins[0].parts});
  PayoffTable next = zeros(sizes_of(axes), std::ssize(origins));
  const auto was_there = [](Index strategy, Index had) {
    return strategy != kNew && strategy < had;
  };
  for (Index cell = 0; cell < next.size(); ++cell) {
    const Profile now = next.profile(cell);
    Profile old(counts.size());
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      if (axes[axis].player != kNew) old[axes[axis].player] = axes[axis].parts[now[axis]];
    }
    if (!std::ranges::equal(old, counts, was_there)) continue;
    for (std::size_t i = 0; i < origins.size(); ++i) {
      const int player = origins[i].player;
      if (population() && player == 1) next.cells[i][cell] = cells[0][index({old[1], old[0]})];
      else if (player != kNew) next.cells[i][cell] = cells[player][index(old)];
    }
  }
  return next;
}

}  // namespace saddle
