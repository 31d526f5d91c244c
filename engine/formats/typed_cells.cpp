#include "engine/formats/typed_cells.h"

#include <fmt/format.h>

#include "engine/formats/block.h"
#include "engine/formats/matrix_text.h"
#include "engine/scenario/classical_edits.h"
#include "engine/scenario/free_names.h"
#include "engine/scenario/quantum_edits.h"

namespace saddle {
namespace {

/// Spaces and commas alone make no block here, where "1 000" and "2,5" are slips.
bool spans_cells(const std::string& text) {
  return text.find_first_of("\t\n;[{&|") != std::string::npos && is_block(text);
}

void adopt_names(Edit& edit, const Json& cells) {
  if (!edit.before.can_edit(Part::parameters)) return;
  const std::vector<std::string> names = define_free_names(edit.json, cells);
  if (!names.empty())
    edit.remark(fmt::format("{} {}.", listed(names),
                            names.size() > 1 ? "are now sliders" : "is now a slider"));
}

CellBlock typed_block(Edit& edit, const std::string& text) {
  if (!spans_cells(text)) return {{{{cell_value(text)}}}};
  CellBlock block = read_block(text);
  adopt_names(edit, block.cells);
  return block;
}

/// The sizes that hold a block from this corner on.
std::vector<Index> room_for(const CellBlock& block, Index row, Index column,
                            std::vector<Index> sizes) {
  sizes[0] = std::max(sizes[0], row + std::ssize(block.cells));
  Index& columns = sizes[sizes.size() > 1 ? 1 : 0];
  columns = std::max(columns, column + std::ssize(block.cells[0]));
  return sizes;
}

void set_outcome(Edit& edit, int player, const PayoffTable::Profile& profile, bool zero_sum,
                 const std::vector<Json>& payoffs) {
  if (payoffs.size() == 1) {
    set_payoff(edit, player, profile, payoffs[0]);
    if (zero_sum) set_payoff(edit, 1, profile, negated(payoffs[0]));
    return;
  }
  if (edit.before.game().count() != 2)
    throw Refusal("", "pairs of payoffs need a game of two players");
  for (const int owner : {0, 1}) set_payoff(edit, owner, profile, payoffs[owner]);
}

void take_labels(Edit& edit, const CellBlock& block, const PayoffTable::Profile& corner) {
  const auto& rows = block.row_labels;
  const auto& columns = block.column_labels;
  if (rows.empty() && columns.empty()) return;
  const Scenario filled(edit.json);
  const bool population = !filled.game().can.opponents;
  if (population && !rows.empty() && !columns.empty() &&
      (rows != columns || corner[0] != corner[1]))
    throw Refusal("", "a population's rows and columns need the same names in the same order");
  Edit naming(filled);
  for (Index k = 0; k < std::ssize(rows); ++k) set_strategy_name(naming, 0, corner[0] + k, rows[k]);
  for (Index k = 0; k < std::ssize(columns); ++k)
    set_strategy_name(naming, population ? 0 : 1, corner[1] + k, columns[k]);
  edit.json = std::move(naming.json);
}

ComplexCell entry_of(const Json& matrix, Index row, Index column) {
  return {matrix["re"][row][column], matrix.contains("im") ? matrix["im"][row][column] : Json(0)};
}

void set_entry(Json& matrix, Index row, Index column, const ComplexCell& cell) {
  const std::size_t size = matrix["re"].size();
  if (cell.im != 0 && !matrix.contains("im")) matrix["im"] = Json(size, Json(size, 0));
  matrix["re"][row][column] = cell.re;
  if (matrix.contains("im")) matrix["im"][row][column] = cell.im;
}

}  // namespace

void type_payoff(Edit& edit, int player, const PayoffTable::Profile& profile, bool zero_sum,
                 const std::string& text) {
  const CellBlock block = typed_block(edit, text);
  const ClassicalSpec& game = edit.before.game().as<ClassicalSpec>();
  resize_table(edit, room_for(block, profile[0], profile[1], game.dimensions));
  PayoffTable::Profile at = profile;
  for (const auto& row : block.cells) {
    for (at[1] = profile[1]; const auto& payoffs : row) {
      set_outcome(edit, player, at, zero_sum, payoffs);
      ++at[1];
    }
    ++at[0];
  }
  take_labels(edit, block, profile);
}

void type_classical_cell(Edit& edit, int player, Index row, Index column, const std::string& text) {
  const CellBlock block = typed_block(edit, text);
  const QuantumSpec& game = edit.before.game().as<QuantumSpec>();
  resize_quantum_game(edit, room_for(block, row, column, game.dimensions), shares_observable(game));
  for (Index i = 0; i < std::ssize(block.cells); ++i) {
    for (Index j = 0; j < std::ssize(block.cells[i]); ++j) {
      if (block.cells[i][j].size() > 1)
        throw Refusal("", "this table has one payoff in each cell, not pairs");
      set_classical_cell(written_observable(edit, player), row + i, column + j,
                         block.cells[i][j][0]);
    }
  }
}

Json with_entry_typed(Edit& edit, Json matrix, Index row, Index column, const std::string& text) {
  Json block{{"re", Json(1, Json(1, 0))}};
  if (spans_cells(text)) block = typed_matrix(edit, text);
  else set_entry(block, 0, 0, read_complex_cell(text));
  const Index rows = std::ssize(block["re"]);
  const Index columns = std::ssize(block["re"][0]);
  if (std::max(row + rows, column + columns) > std::ssize(matrix["re"])) {
    if (row + column == 0 && rows == columns) return block;
    throw Refusal("", fmt::format("a block of {} × {} does not fit from here on", rows, columns));
  }
  // The conjugates go in first, so that none takes the place of an entry of the block.
  for (const bool mirrored : {true, false}) {
    for (Index k = 0; k < rows * columns; ++k) {
      const ComplexCell cell = entry_of(block, k / columns, k % columns);
      const Index i = row + k / columns;
      const Index j = column + k % columns;
      if (mirrored) set_entry(matrix, j, i, {cell.re, negated(cell.im)});
      else set_entry(matrix, i, j, cell);
    }
  }
  return matrix;
}

std::string entry_text(const Json& matrix, Index row, Index column) {
  return complex_cell_text(entry_of(matrix, row, column));
}

Json typed_matrix(Edit& edit, const std::string& text) {
  const Json matrix = read_matrix_cells(text);
  adopt_names(edit, matrix);
  return matrix;
}

}  // namespace saddle
