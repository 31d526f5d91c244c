#pragma once

#include "engine/families/strategic/payoff_table.h"
#include "engine/scenario/edits.h"

namespace saddle {

/// A payoff as it is written: a number, or a formula.
const Json& payoff_cell(const ClassicalSpec& game, int player, const PayoffTable::Profile& profile);
void set_payoff(Edit& edit, int player, const PayoffTable::Profile& profile, const Json& cell);
/// Makes each of the second player's payoffs the opposite of the first's.
void make_zero_sum(Edit& edit);
void set_strategy_name(Edit& edit, int player, Index strategy, const std::string& name);

/// Gives the game so many strategies for each player. One player is a population.
void resize_table(Edit& edit, const std::vector<Index>& counts);
void remove_strategy(Edit& edit, int player, Index strategy);
void remove_table_player(Edit& edit, int player);

}  // namespace saddle
