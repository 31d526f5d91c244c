#include "engine/scenario/reshaping.h"

#include "engine/scenario/player_edits.h"
#include "engine/scenario/view_edits.h"

namespace saddle {
namespace {

/// Writes the players' names, unless they are the usual ones. A population's name is no player's.
void name_players(Json& game, const GameSpec& old, const std::vector<Index>& sources) {
  if (old.count() == 1 || sources.size() == 1) return;
  const auto names = carried_names(old.players, sources, usual_player_name);
  if (!are_usual(names, usual_player_name)) game["players"] = names;
}

}  // namespace

void reshape_game(Edit& edit, Json game, const Origins& origins, const StateCarrier& carry) {
  const auto& old = edit.before.game().as<StrategicSpec>();
  std::vector<Index> sources;
  for (const Origin& origin : origins) sources.push_back(std::min(origin.player, old.count() - 1));
  name_players(game, old, sources);
  carry_players(edit.json, sources);
  edit.remarks.append_range(replace_game(edit.json, game));

  const Json fresh = edit.json["start"];
  const auto carried = [&](const Json& start) {
    const Vector x =
        old.read_start(Node(start, ""), edit.before.parameters(), edit.before.seed()).x;
    Json entries = fresh;
    for (std::size_t i = 0; i < origins.size(); ++i) {
      if (origins[i].player == kNew) continue;
      // Both members of a population start as it did.
      const int player = std::min(origins[i].player, old.count() - 1);
      const Index had = old.dimensions[player];
      entries[i] = origins[i].parts == Origin::resized(player, had, had).parts
                       ? start[player]
                       : carry(start[player], old.slices[player].of(x), origins[i]);
    }
    return entries;
  };
  set_start(edit.json, carried(edit.before.written_start()));
  for (const Json& orbit : edit.before.view().orbits) add_orbit(edit.json, carried(orbit));
}

double newcomers_weight(const Origin& origin) {
  return std::min(static_cast<double>(std::ranges::count(origin.parts, kNew)), 5.0) / 10;
}

std::vector<std::string> carried_names(const std::vector<std::string>& names,
                                       const std::vector<Index>& sources,
                                       std::string (*usual)(Index, Index)) {
  const Index count = std::ssize(sources);
  std::vector<std::string> carried;
  for (const Index source : sources) carried.push_back(source == kNew ? "" : names[source]);
  for (Index i = 0; i < count; ++i) {
    for (Index k = i; carried[i].empty(); k = (k + 1) % count) {
      if (!std::ranges::contains(carried, usual(k, count))) carried[i] = usual(k, count);
    }
  }
  return carried;
}

bool are_usual(const std::vector<std::string>& names, std::string (*usual)(Index, Index)) {
  return names == carried_names({}, std::vector<Index>(names.size(), kNew), usual);
}

void set_player_name(Edit& edit, int player, const std::string& name) {
  (written_game(edit.json)["players"] = edit.before.game().players)[player] = name;
}

}  // namespace saddle
