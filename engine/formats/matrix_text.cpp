#include "engine/formats/matrix_text.h"

#include <fmt/format.h>

#include "engine/families/strategic/complex_cells.h"
#include "engine/families/strategic/quantum_spec.h"
#include "engine/formats/block.h"
#include "engine/formats/sheet_numbers.h"

namespace saddle {
namespace {

std::string rows_text(const Json& matrix, std::string_view between_rows) {
  const Json& re = matrix["re"];
  const bool complex = matrix.contains("im");
  std::string text;
  for (std::size_t i = 0; i < re.size(); ++i) {
    for (std::size_t j = 0; j < re[i].size(); ++j) {
      const std::string cell =
          complex_cell_text({re[i][j], complex ? matrix["im"][i][j] : Json(0)});
      text.append(j > 0 ? ", " : i > 0 ? between_rows : "").append(cell);
      // In a row without commas, spaces would set cells apart.
      if (re[i].size() == 1 && cell.contains(' ')) text += ',';
    }
  }
  return text;
}

}  // namespace

Json read_matrix_cells(std::string_view text) {
  const Sheet sheet = split_sheet(text);
  if (sheet.lines.empty())
    throw Refusal("", fmt::format("a matrix has 1 to {} rows", kMaxJointDimension));
  return matrix_cells_of(plan_block(sheet, TableUse::observable));
}

Json matrix_cells_of(const SheetPlan& plan) {
  Json re = Json::array();
  Json im = Json::array();
  bool complex = false;
  for (Index i = 0; i < plan.height(); ++i) {
    Json& re_row = re.emplace_back();
    Json& im_row = im.emplace_back();
    for (Index j = 0; j < plan.width(); ++j) {
      ComplexCell cell = read_complex_entry(plan.at(i, j), plan.reading);
      complex = complex || cell.im != 0;
      re_row.push_back(std::move(cell.re));
      im_row.push_back(std::move(cell.im));
    }
  }
  Json matrix = Json::object();
  matrix["re"] = std::move(re);
  if (complex) matrix["im"] = std::move(im);
  return matrix;
}

std::string matrix_cells_text(const Json& matrix) { return "[" + rows_text(matrix, "; ") + "]"; }

ComplexMatrix read_matrix_text(std::string_view text) {
  const Json cells = read_matrix_cells(text);
  const Index rows = std::ssize(cells["re"]);
  if (const Index columns = std::ssize(cells["re"][0]); rows != columns)
    throw Refusal("",
                  fmt::format("a square matrix is expected, but this is {} × {}", rows, columns));
  return Node(cells, "").placing([&] { return read_complex_matrix(Node(cells, ""), rows, {}); });
}

std::string matrix_text(const ComplexMatrix& matrix) {
  return rows_text(complex_matrix_json(matrix), "\n");
}

}  // namespace saddle
