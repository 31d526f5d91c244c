#pragma once

#include "engine/formats/sheet_plan.h"

namespace saddle {

/// The entries of a table, row by row, with the labels round them.
struct CellBlock {
  std::vector<std::vector<std::vector<Json>>> cells;  ///< One number or formula in each, or a pair.
  std::vector<std::string> row_labels;                ///< Empty, or one for each row.
  std::vector<std::string> column_labels;             ///< Likewise.
};

/// Whether text pasted into a cell is more than one: not so `2,5`, `1/3`, `a + b` or `(3, 0)`.
bool is_block(std::string_view text);
/// Text that is pasted into a table. It has labels only where they cannot be cells: under or beside
/// an empty corner, or as words with no number among them. Throws a Refusal.
CellBlock read_block(std::string_view text);

/// The plan of text in a field, where nobody can be asked: whatever may be an entry is one.
SheetPlan plan_block(const Sheet& sheet, TableUse use);
/// Reads every entry of a plan. Throws a Refusal, which names the cell if one is at fault.
CellBlock block_of(const SheetPlan& plan);

}  // namespace saddle
