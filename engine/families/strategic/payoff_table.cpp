#include "engine/families/strategic/payoff_table.h"

#include <format>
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
        "", std::format("a game has 1 to {} strategies for each player, and at most {} outcomes",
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

PayoffTable PayoffTable::reshaped(const std::vector<Index>& player_counts) const {
  const Index count = std::ssize(player_counts);
  PayoffTable next =
      zeros(count == 1 ? std::vector{player_counts[0], player_counts[0]} : player_counts, count);
  for (Index cell = 0; cell < next.size(); ++cell) {
    Profile old = next.profile(cell);
    old.resize(counts.size());
    if (!std::ranges::equal(old, counts, std::less())) continue;
    for (Index i = 0; i < std::min(count, std::ssize(cells)); ++i)
      next.cells[i][cell] = cells[i][index(old)];
    // A population becomes the symmetric game between two of its members.
    if (population() && count > 1) next.cells[1][cell] = cells[0][index({old[1], old[0]})];
  }
  if (!population() && count > 1 && !players.empty()) (next.players = players).resize(count);
  for (Index i = 0; i < count && !strategies.empty(); ++i) {
    auto& labels = next.strategies.emplace_back();
    if (i < std::ssize(counts)) labels = strategies[population() ? 0 : i];
    labels.resize(player_counts[i]);
  }
  return next;
}

}  // namespace saddle
