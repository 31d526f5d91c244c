#include "engine/scenario/classical_edits.h"

#include "engine/scenario/edits.h"

namespace saddle {
namespace {

auto& cell_in(auto& written, const GameSpec& game, int player,
              const PayoffTable::Profile& profile) {
  auto* cell = &written["payoffs"];
  if (game.can.opponents) cell = &(*cell)[player];
  for (const Index strategy : profile) cell = &(*cell)[strategy];
  return *cell;
}

}  // namespace

const Json& payoff_cell(const ClassicalSpec& game, int player,
                        const PayoffTable::Profile& profile) {
  return cell_in(game.json, game, player, profile);
}

void set_payoff(Json& scenario, const ClassicalSpec& game, int player,
                const PayoffTable::Profile& profile, const Json& cell) {
  cell_in(written_game(scenario), game, player, profile) = cell;
}

void make_zero_sum(Json& scenario, const ClassicalSpec& game) {
  PayoffTable table = PayoffTable::of(game);
  std::ranges::transform(table.cells[0], table.cells[1].begin(), negated);
  written_game(scenario) = table.game();
}

void set_strategy_name(Json& scenario, const ClassicalSpec& game, int player, Index strategy,
                       const std::string& name) {
  auto labels = game.strategies;
  labels[player][strategy] = name;
  written_game(scenario)["strategies"] = labels;
}

void set_player_name(Json& scenario, const GameSpec& game, int player, const std::string& name) {
  (written_game(scenario)["players"] = game.players)[player] = name;
}

void reshape_table(Json& scenario, const ClassicalSpec& game, const std::vector<Index>& counts) {
  replace_game(scenario, PayoffTable::of(game).reshaped(counts).game());
}

}  // namespace saddle
