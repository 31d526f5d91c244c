#include "engine/formats/block.h"

#include <algorithm>

#include "engine/formats/edge.h"
#include "engine/formats/notations.h"
#include "engine/formats/sheet_layout.h"
#include "engine/formats/sheet_numbers.h"
#include "engine/formats/shown_number.h"

namespace saddle {
namespace {

/// Whether a line or column that was taken for labels could be entries after all.
bool could_be_entries(const Edge& edge) {
  return edge.any(CellKind::number) || (!edge.any(CellKind::word) && !edge.any(CellKind::empty));
}

/// One number, though it may have commas or spaces in it, or one pair.
bool is_one_entry(std::string_view text) {
  const auto is_single = [](std::string_view half) {
    return !is_enclosed(half, "[{") && !halves_of(half) && cells_between_spaces(half).size() <= 1;
  };
  const auto halves = halves_of(text);
  return (halves && std::ranges::all_of(*halves, is_single)) ||
         shown_number(plain_cell(std::string(text)), std::nullopt);
}

}  // namespace

bool is_block(std::string_view text) {
  while (text.ends_with('\r') || text.ends_with('\n')) text.remove_suffix(1);
  text = trimmed(text);
  const bool one_line = !has_any(text, "\t\n\r") && !text.contains("\\\\");
  if (one_line && is_one_entry(text)) return false;
  try {
    const Sheet sheet = split_sheet(text);
    if (sheet.lines.size() != 1) return !sheet.lines.empty();
    const SheetLine& line = sheet.lines[0];
    if (line.filled() < 2 || !one_line || !sheet.separator) return line.filled() > 1;
    // Names with spaces between them are a product, and words are a slip.
    return sheet.separator == Separator::space
               ? std::ranges::all_of(line.cells, &SheetCell::is_number)
               : std::ranges::none_of(line.cells, &SheetCell::is_word);
  } catch (const Refusal&) {
    return !one_line || text.starts_with("[[");
  }
}

CellBlock read_block(std::string_view text) {
  const Sheet sheet = split_sheet(text);
  return block_of(plan_block(sheet, TableUse::players));
}

SheetPlan plan_block(const Sheet& sheet, TableUse use) {
  if (sheet.named_matrices) throw Refusal("", "this holds several matrices, and one is expected");
  Reading chosen{.as = use, .sliders = true};
  chosen.skip_rows.emplace();
  chosen.skip_columns.emplace();
  SheetPlan plan = plan_sheet(sheet, chosen);
  std::vector<Index> columns = plan.columns;
  if (plan.label_column) columns.push_back(*plan.label_column);
  const bool cornered =
      plan.heading != nullptr && plan.label_column && (*plan.heading)[*plan.label_column].empty();
  if (!cornered) {
    const bool worded =
        plan.heading != nullptr && !could_be_entries(Edge::along(*plan.heading, columns));
    chosen.column_labels = worded;
    chosen.row_labels = plan.label_column &&
                        (worded || !could_be_entries(Edge::down(plan.rows, *plan.label_column)));
    if (chosen.column_labels != plan.reading.column_labels ||
        chosen.row_labels != plan.reading.row_labels)
      plan = plan_sheet(sheet, chosen);
  }
  // The block's shape is plain to see once it is in place, but a misread number is not.
  for (const Doubt& doubt : plan.doubts) {
    if (doubt.flags.contains("--comma"))
      throw Refusal(
          doubt.place,
          doubt.cause + ": write pairs in brackets, as (3, 0), and decimals with a point");
    if (doubt.choice == key_of(&Reading::layout)) plan.reading.layout = PayoffLayout::single;
  }
  return plan;
}

CellBlock block_of(const SheetPlan& plan) {
  const Outcomes outcomes(plan);
  CellBlock block{{}, outcomes.row_labels(), outcomes.column_labels()};
  for (Index row = 0; row < outcomes.rows(); ++row) {
    auto& cells = block.cells.emplace_back(outcomes.columns());
    for (Index column = 0; column < outcomes.columns(); ++column) {
      for (int cell = 0; cell < outcomes.cells(); ++cell)
        cells[column].append_range(read_entry(outcomes.at(row, column, cell), plan.reading));
    }
  }
  return block;
}

}  // namespace saddle
