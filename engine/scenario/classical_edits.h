#pragma once

#include "engine/families/strategic/payoff_table.h"

namespace saddle {

/// A payoff as it is written: a number, or a formula.
const Json& payoff_cell(const ClassicalSpec& game, int player, const PayoffTable::Profile& profile);
void set_payoff(Json& scenario, const ClassicalSpec& game, int player,
                const PayoffTable::Profile& profile, const Json& cell);
/// Makes each of the second player's payoffs the opposite of the first's.
void make_zero_sum(Json& scenario, const ClassicalSpec& game);
void set_strategy_name(Json& scenario, const ClassicalSpec& game, int player, Index strategy,
                       const std::string& name);
void set_player_name(Json& scenario, const GameSpec& game, int player, const std::string& name);
/// Gives the game so many strategies for each player. One player is a population.
void reshape_table(Json& scenario, const ClassicalSpec& game, const std::vector<Index>& counts);

}  // namespace saddle
