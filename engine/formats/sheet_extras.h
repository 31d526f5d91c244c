#pragma once

#include "engine/formats/sheet_plan.h"

// Rows and columns that stand among the entries and are none. Where the user has listed what to
// leave out, nothing is added to that list.
namespace saddle {

/// A first line "2 3" that gives the size of the matrices below it, as lrs and its kin take them.
void skip_size_line(SheetPlan& plan, std::vector<const SheetLine*>& lines);
/// A last row or column that is labelled as the sum, mean, least or greatest of the others, and is.
void skip_totals(SheetPlan& plan);
/// Columns of words.
void skip_notes(SheetPlan& plan);
/// Keeps the columns of a point's x and y, in that order.
void choose_coordinates(SheetPlan& plan);

/// Whether a strategy of this name could be taken for totals or notes.
bool names_an_extra(std::string_view label);
/// Whether the heading names one column x and another y.
bool is_headed_x_and_y(const SheetPlan& plan);

}  // namespace saddle
