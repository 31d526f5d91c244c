#pragma once

#include <string>

#include "engine/base/types.h"

namespace saddle {

/// A square complex matrix as it is typed, or as NumPy prints it: rows in brackets, on lines of
/// their own or ended by semicolons, with entries such as 0.5, -1/3, 2i or 1.-0.5j.
ComplexMatrix read_matrix_text(std::string_view text);
/// A row on each line, in a form that reads back exactly.
std::string matrix_text(const ComplexMatrix& matrix);

}  // namespace saddle
