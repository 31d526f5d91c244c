#pragma once

#include "engine/formats/complex_cell.h"
#include "engine/formats/sheet_plan.h"

// What the entries of a table say. That is decided from all of them together.
namespace saddle {

/// Unless the layout is known, finds whether each entry is a pair.
void find_pairs(SheetPlan& plan, const Sheet& sheet);
/// Finds whether a comma within a number marks decimals or thousands.
void find_commas(SheetPlan& plan);
/// Finds whether names are parameters. One that is in no formula may as well be a slip.
void find_sliders(SheetPlan& plan, bool bare);

/// One number or formula, or a pair of them. Throws a CellRefusal.
std::vector<Json> read_entry(const Spot& spot, const Reading& reading);
ComplexCell read_complex_entry(const Spot& spot, const Reading& reading);

}  // namespace saddle
