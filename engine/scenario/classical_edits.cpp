#include "engine/scenario/classical_edits.h"

#include <fmt/format.h>

#include "engine/math/scalar.h"
#include "engine/scenario/reshaping.h"
#include "engine/scenario/run_edits.h"

namespace saddle {
namespace {

auto& cell_in(auto& written, const GameSpec& game, int player,
              const PayoffTable::Profile& profile) {
  auto* cell = &written["payoffs"];
  if (game.can.opponents) cell = &(*cell)[player];
  for (const Index strategy : profile) cell = &(*cell)[strategy];
  return *cell;
}

const ClassicalSpec& table_game(const Edit& edit) { return edit.before.game().as<ClassicalSpec>(); }

bool all_zero(const std::vector<Json>& cells) {
  return std::ranges::all_of(cells, [](const Json& cell) { return cell == 0; });
}

/// The player whose names and entries of w an origin takes. A population serves both its members.
int source_player(const ClassicalSpec& game, const Origin& origin) {
  return std::min(origin.player, game.count() - 1);
}

void name_strategies(PayoffTable& table, const ClassicalSpec& old, const Origins& origins) {
  for (const Origin& origin : origins) {
    table.strategies.push_back(
        carried_names(old.strategies[std::max(source_player(old, origin), 0)], origin.parts,
                      usual_strategy_name));
  }
  const auto usual = [](const auto& names) { return are_usual(names, usual_strategy_name); };
  if (std::ranges::all_of(table.strategies, usual)) table.strategies.clear();
}

Json carried_shares(const Json& /*written*/, const ConstView& shares, const Origin& origin) {
  const auto is_new = Eigen::ArrayX<Index>::Map(origin.parts.data(), origin.size()) == kNew;
  Vector kept = Vector::NullaryExpr(
      origin.size(), [&](Index k) { return is_new[k] ? 0 : shares[origin.parts[k]]; });
  if (kept.sum() == 0) kept = (!is_new).cast<double>();
  const double weight = newcomers_weight(origin);
  kept =
      is_new.select(weight / static_cast<double>(is_new.count()), (1 - weight) / kept.sum() * kept);
  return to_list(kept.unaryExpr([](double share) { return rounded_beside(share, share, 6); }));
}

/// The index that each entry of w had before.
std::vector<Index> entry_sources(const ClassicalSpec& old, const Origins& origins) {
  std::vector<Index> sources;
  for (const Origin& origin : origins) {
    for (const Index part : origin.parts) {
      const bool had = part != kNew && origin.player < old.count();
      sources.push_back(had ? old.slices[origin.player].begin + part : kNew);
    }
  }
  return sources;
}

void remark_on_removals(Remarks& remarks, const ClassicalSpec& old, const Origins& origins) {
  for (int player = 0; player < old.count(); ++player) {
    const auto origin = std::ranges::find(origins, player, &Origin::player);
    if (origin == origins.end()) {
      remarks.push_back(fmt::format("{}'s payoffs were removed.", old.players[player]));
      if (old.count() > 2 && (origins.size() > 1 || player > 1))
        remarks.push_back(fmt::format("The rest are those where {} played {}.", old.players[player],
                                      old.strategies[player][0]));
      continue;
    }
    std::vector<std::string> gone;
    for (Index strategy = 0; strategy < old.dimensions[player]; ++strategy) {
      if (!std::ranges::contains(origin->parts, strategy))
        gone.push_back(old.strategies[player][strategy]);
    }
    if (!gone.empty())
      remarks.push_back(fmt::format("The payoffs of {} were removed.", listed(gone)));
  }
}

void rearrange(Edit& edit, const Origins& origins) {
  const ClassicalSpec& old = table_game(edit);
  const PayoffTable table = PayoffTable::of(old);
  PayoffTable next = table.rearranged(origins);
  name_strategies(next, old, origins);
  if (!std::ranges::all_of(table.cells, all_zero)) remark_on_removals(edit.remarks, old, origins);
  carry_covariances(edit.json, entry_sources(old, origins));
  reshape_game(edit, next.game(), origins, carried_shares);
}

}  // namespace

const Json& payoff_cell(const ClassicalSpec& game, int player,
                        const PayoffTable::Profile& profile) {
  return cell_in(game.json, game, player, profile);
}

void set_payoff(Edit& edit, int player, const PayoffTable::Profile& profile, const Json& cell) {
  cell_in(written_game(edit.json), edit.before.game(), player, profile) = cell;
}

void make_zero_sum(Edit& edit) {
  PayoffTable table = PayoffTable::of(table_game(edit));
  const std::vector<Json> had = table.cells[1];
  std::ranges::transform(table.cells[0], table.cells[1].begin(), negated);
  written_game(edit.json) = table.game();
  if (had == table.cells[1] || all_zero(had)) return;
  const auto& players = edit.before.game().players;
  edit.remark(
      fmt::format("{}'s payoffs were replaced by the opposites of {}'s.", players[1], players[0]));
}

void set_strategy_name(Edit& edit, int player, Index strategy, const std::string& name) {
  written_game(edit.json)
      .emplace("strategies", table_game(edit).strategies)
      .first.value()[player][strategy] = name;
}

void resize_table(Edit& edit, const std::vector<Index>& counts) {
  std::vector<Index> had = table_game(edit).dimensions;
  if (counts == had) return;
  if (had.size() == 1) had.push_back(had[0]);
  rearrange(edit, resized_origins(had, counts));
}

void remove_strategy(Edit& edit, int player, Index strategy) {
  Origins origins = resized_origins(table_game(edit).dimensions, table_game(edit).dimensions);
  std::erase(origins[player].parts, strategy);
  rearrange(edit, origins);
}

void remove_table_player(Edit& edit, int player) {
  Origins origins = resized_origins(table_game(edit).dimensions, table_game(edit).dimensions);
  origins.erase(origins.begin() + player);
  rearrange(edit, origins);
}

}  // namespace saddle
