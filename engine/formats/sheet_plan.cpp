#include "engine/formats/sheet_plan.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/formats/scanning.h"
#include "engine/formats/sheet_extras.h"
#include "engine/formats/sheet_labels.h"
#include "engine/formats/sheet_layout.h"
#include "engine/formats/sheet_numbers.h"

namespace saddle {
namespace {

using Lines = std::vector<const SheetLine*>;

bool is_listed(const std::optional<std::vector<Index>>& list, Index number) {
  return list && std::ranges::contains(*list, number);
}

Lines lines_in_use(const Sheet& sheet, const Reading& reading) {
  Lines lines;
  for (const SheetLine& line : sheet.lines) {
    const bool comment = line[0].text == "#" || line[0].text.starts_with("# ");
    if (line.filled() > 0 && !comment && !is_listed(reading.skip_rows, line.number))
      lines.push_back(&line);
  }
  return lines;
}

/// A name along the top or the left may be a label. One further in shows that names are entries.
bool has_symbols_within(const Lines& lines) {
  const SheetLine* last = nullptr;
  for (const SheetLine* line : lines) {
    if (line->filled() < 2) continue;
    const auto within = std::span(line->cells).subspan(line->start() + 1);
    const auto is_entry = [&](const SheetCell& cell) {
      return cell.kind == CellKind::formula && (last != nullptr || !is_latin(cell.text[0]));
    };
    if (std::ranges::any_of(within, is_entry)) return true;
    last = line;
  }
  return last != nullptr && last->cells.back().is_symbolic();
}

bool holds_entries(const SheetLine& line, bool symbolic) {
  if (line.has_number()) return true;
  return symbolic && line.filled() > 1 &&
         std::ranges::none_of(std::span(line.cells).subspan(line.start() + 1), &SheetCell::is_word);
}

/// Whether the last line is a note. A label whose entries are missing is none.
bool ends_in_note(const Lines& lines, bool symbolic) {
  const SheetLine& last = *lines.back();
  const SheetLine& before = *lines.end()[-2];
  if (holds_entries(last, symbolic)) return false;
  const SheetCell& first = last[last.start()];
  if (last.number > before.number + 1 || first.text.contains(':')) return true;
  if (last.filled() > 1)
    return last.running && first.is_word() && last[1].is_word() && !symbolic &&
           !is_missing_value(last[1].text);
  const SheetCell& above = before[last.start()];
  const bool like_a_label = above.is_word() || (above.is_symbolic() && first.is_symbolic());
  return first.text.contains(' ') || !before.has_number() ||
         (!like_a_label && before.filled() > 1 && first.is_word());
}

/// Finds the lines of entries and their columns, and returns the lines above them.
Lines find_entries(SheetPlan& plan, Lines lines, bool bare) {
  const auto first = bare ? lines.begin() : std::ranges::find_if(lines, [&](const SheetLine* line) {
    return holds_entries(*line, plan.symbolic);
  });
  const bool named = first == lines.end() && plan.reading.sliders == true;
  plan.rows.assign(named ? lines.begin() : first, lines.end());
  if (plan.rows.empty()) throw Refusal("table", "it holds no numbers");
  while (!bare && !named && plan.height() > 1 && ends_in_note(plan.rows, plan.symbolic))
    plan.rows.pop_back();
  const Index width = std::ranges::max(plan.rows, {}, &SheetLine::width)->width();
  for (Index column = 0; column < width; ++column) {
    const auto filled = [&](const SheetLine* line) { return !(*line)[column].empty(); };
    if (!is_listed(plan.reading.skip_columns, column + 1) && std::ranges::any_of(plan.rows, filled))
      plan.columns.push_back(column);
  }
  if (plan.columns.empty()) throw Refusal("table", "all of its columns are left out");
  return {lines.begin(), named ? lines.begin() : first};
}

}  // namespace

std::vector<Spot> SheetPlan::spots() const {
  std::vector<Spot> all;
  for (const SheetLine* line : rows) {
    for (const Index column : columns) all.push_back({line, column});
  }
  return all;
}

const SheetCell& SheetPlan::row_label(Index row) const {
  return (*rows[row])[label_column.value_or(kMaxSheetColumns)];
}

const SheetCell& SheetPlan::column_label(Index column) const {
  return heading != nullptr ? (*heading)[columns[column]] : (*rows[0])[kMaxSheetColumns];
}

bool SheetPlan::doubts_about(std::string_view choice) const {
  return std::ranges::contains(doubts, choice, &Doubt::choice);
}

SheetPlan plan_sheet(const Sheet& sheet, const Reading& chosen) {
  SheetPlan plan{chosen};
  plan.reading.separator = sheet.separator;
  Lines lines = lines_in_use(sheet, chosen);
  skip_size_line(plan, lines);
  plan.symbolic = chosen.as != TableUse::points && has_symbols_within(lines);
  const Lines above = find_entries(plan, lines, sheet.bare);
  find_labels(plan, above, sheet.bare);
  skip_totals(plan);
  if (plan.is_game()) close_gaps(plan);
  skip_notes(plan);
  if (chosen.as == TableUse::points) choose_coordinates(plan);
  find_pairs(plan, sheet);
  find_layout(plan, sheet);
  find_commas(plan);
  find_sliders(plan, sheet.bare);
  return plan;
}

std::string row_place(const SheetLine& line) { return fmt::format("row {}", line.number); }
std::string column_place(Index column) { return fmt::format("column {}", column + 1); }

}  // namespace saddle
