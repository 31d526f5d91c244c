#include "engine/families/strategic/complex_cells.h"

#include <fmt/format.h>

namespace saddle {

ComplexMatrix read_complex_matrix(const Node& node, Index size, const Parameters& parameters) {
  node.expect_keys({"re", "im"});
  ComplexMatrix matrix = read_constant_rows(node["re"], size, size, parameters).cast<Complex>();
  if (node.has("im")) matrix.imag() = read_constant_rows(node["im"], size, size, parameters);
  return matrix;
}

ComplexMatrix read_hermitian_matrix(const Node& node, Index size, const Parameters& parameters) {
  const ComplexMatrix matrix = read_complex_matrix(node, size, parameters);
  Index row = 0;
  Index column = 0;
  const double worst = (matrix - matrix.adjoint()).cwiseAbs2().maxCoeff(&row, &column);
  if (worst > 1e-12 * matrix.cwiseAbs2().maxCoeff()) {
    if (row == column)
      node.refuse(fmt::format(
          "the matrix is not Hermitian: the entry in row {0}, column {0} is not real", row + 1));
    node.refuse(
        fmt::format("the matrix is not Hermitian: the entry in row {0}, column {1} is not the "
                    "conjugate of that in row {1}, column {0}",
                    row + 1, column + 1));
  }
  return (matrix + matrix.adjoint()) / 2;
}

Json complex_matrix_json(const ComplexMatrix& matrix) {
  return {{"re", to_rows(matrix.real())}, {"im", to_rows(matrix.imag())}};
}

}  // namespace saddle
