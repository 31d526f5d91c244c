#pragma once

#include "engine/formula/cells.h"

// A complex matrix in a scenario: `{"re": rows, "im": rows}`.
namespace saddle {

/// `im` may be left out.
ComplexMatrix read_complex_matrix(const Node& node, Index size, const Parameters& parameters);
ComplexMatrix read_hermitian_matrix(const Node& node, Index size, const Parameters& parameters);
Json complex_matrix_json(const ComplexMatrix& matrix);

}  // namespace saddle
