#pragma once

#include "engine/formats/scanning.h"
#include "engine/formats/sheet.h"

// The notations that `split_sheet` chooses among. `signs` is the text without its quotations.
namespace saddle {

/// A matrix or tabular environment, or bare rows with & and \\.
bool is_tex(std::string_view signs);
Sheet split_tex(std::string_view text);
/// TeX as the text that it prints, with `\frac{1}{2}` as 1/2.
std::string plain_tex(std::string_view tex);

/// R's matrix(c(…)), rbind(…) and cbind(…).
bool is_r_call(std::string_view signs);
Sheet split_r_call(std::string_view text);

/// Lists of Python, NumPy, MATLAB, Julia or Mathematica. `pairs` decides for 2 × n × 2 numbers.
bool is_bracketed(std::string_view signs);
Sheet split_brackets(std::string_view text, bool pairs);

/// Lines with a separator between their cells: CSV and its kin, Markdown, or spaces.
Sheet split_plain(std::string_view text, std::string_view signs, std::optional<Separator> chosen);
Sheet split_spaced(std::string_view text);

/// The cells of one row. Spaces within `a + b`, `3, 0` and brackets set nothing apart.
CellTexts cells_between_spaces(std::string_view row);
/// NumPy pads "0.5 +1.j" with a space, while a typed "0 -1j" is two entries. The number of rows
/// tells which.
void join_imaginary_parts(CellTexts& cells, Index rows);
/// Applies what stands before and after a matrix, as in `1/2 * [1 1; 1 1]`, or refuses it.
void scale_matrix(std::vector<CellTexts>& rows, std::string_view before, std::string_view after);

}  // namespace saddle
