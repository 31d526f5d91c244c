#pragma once

#include "engine/families/strategic/payoff_table.h"
#include "engine/scenario/edits.h"

// Text that is typed in one cell of a table or a matrix. A block of cells fills it from there on,
// and the names in a block become sliders.
namespace saddle {

/// Sets a payoff, and the other player's to its opposite if the game is kept `zero_sum`. The table
/// grows to take a block, and takes its labels too.
void type_payoff(Edit& edit, int player, const PayoffTable::Profile& profile, bool zero_sum,
                 const std::string& text);
/// The same for a quantum observable that is written as a table.
void type_classical_cell(Edit& edit, int player, Index row, Index column, const std::string& text);
/// A Hermitian matrix with this entry, and its conjugate across the diagonal. A block at the first
/// corner may be larger than the matrix, and then replaces it.
Json with_entry_typed(Edit& edit, Json matrix, Index row, Index column, const std::string& text);
std::string entry_text(const Json& matrix, Index row, Index column);

/// A whole matrix. Its names become sliders.
Json typed_matrix(Edit& edit, const std::string& text);

}  // namespace saddle
