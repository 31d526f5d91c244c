#include "engine/formats/sheet_export.h"

#include <fmt/format.h>

#include <span>

#include "engine/families/strategic/classical_spec.h"
#include "engine/formats/exact_cells.h"
#include "engine/formats/scanning.h"
#include "engine/formats/sheet_extras.h"

namespace saddle {
namespace {

/// An apostrophe, which is how spreadsheets mark text, keeps a label from being run by one, or from
/// being read as a number, a comment, a row of totals or the start of a second matrix.
std::string label_cell(std::span<const std::string> labels, std::size_t index) {
  const std::string& label = labels[index];
  const SheetCell cell(label);
  const bool guarded = cell.is_number() || cell.kind == CellKind::formula ||
                       names_an_extra(label) || has_any(label.substr(0, 1), "=+-@#'[ \t\r\n") ||
                       is_elision(label) || std::ranges::contains(labels.first(index), label);
  std::string text = (guarded ? "'" : "") + label;
  const bool plain =
      !has_any(text, "\",;|&\\([{}])\t\r\n") && std::ranges::count(text, ' ') <= (guarded ? 0 : 1);
  if (plain) return text;
  replace_each(text, "\"", "\"\"");
  return '"' + text + '"';
}

}  // namespace

std::string write_table(const Scenario& scenario) {
  const auto& game = scenario.game().as<ClassicalSpec>();
  const auto cells = exact_cells(scenario);
  const auto& tensors = game.tensors()->tensors;
  const bool pairs = cells.size() == 2 && tensors[0] != -tensors[1];
  const auto& rows = game.strategies.front();
  const auto& columns = game.strategies.back();
  std::string text;
  for (std::size_t column = 0; column < columns.size(); ++column)
    text += "," + label_cell(columns, column);
  for (std::size_t row = 0, cell = 0; row < rows.size(); ++row) {
    text += "\n" + label_cell(rows, row);
    for (std::size_t column = 0; column < columns.size(); ++column, ++cell) {
      text += pairs ? fmt::format(",\"({}, {})\"", cells[0][cell], cells[1][cell])
                    : "," + cells[0][cell];
    }
  }
  return text + "\n";
}

}  // namespace saddle
