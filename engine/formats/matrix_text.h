#pragma once

#include "engine/formats/complex_cell.h"
#include "engine/formats/sheet_plan.h"

// A complex matrix in a field of text.
namespace saddle {

/// `{"re": rows, "im": rows}` from a matrix in any notation, which need not be square. Cells are
/// numbers or formulas, and "im" is left out if it is all zeros.
Json read_matrix_cells(std::string_view text);
/// The same from the entries of a plan.
Json matrix_cells_of(const SheetPlan& plan);
/// On one line, in a form that reads back exactly.
std::string matrix_cells_text(const Json& matrix);

/// A square matrix of constants.
ComplexMatrix read_matrix_text(std::string_view text);
/// A row on each line, in a form that reads back exactly.
std::string matrix_text(const ComplexMatrix& matrix);

}  // namespace saddle
