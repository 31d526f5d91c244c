#include "engine/formats/sheet_extras.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/formats/edge.h"
#include "engine/formats/scanning.h"

namespace saddle {
namespace {

using SkipList = std::optional<std::vector<Index>> Reading::*;

std::string with_commas(const std::vector<Index>& numbers) {
  std::string text;
  for (const Index number : numbers) text += fmt::format("{}{}", text.empty() ? "" : ",", number);
  return text;
}

/// Adds a row or column to its list, with a doubt unless the cause is empty.
void leave_out(SheetPlan& plan, SkipList list, Index number, const std::string& cause) {
  auto& numbers = plan.reading.*list;
  if (!numbers) numbers.emplace();
  numbers->insert(std::ranges::upper_bound(*numbers, number), number);
  if (cause.empty()) return;
  std::erase_if(plan.doubts, [&](const Doubt& doubt) { return doubt.choice == key_of(list); });
  plan.doubt(list, fmt::format("{} {}", list == &Reading::skip_rows ? "row" : "column", number),
             cause, with_commas(*numbers), "none");
}

void leave_out_column(SheetPlan& plan, Index k, const std::string& cause) {
  leave_out(plan, &Reading::skip_columns, plan.columns[k] + 1, cause);
  plan.columns.erase(plan.columns.begin() + k);
}

/// What a row of this label would hold under these numbers.
std::optional<double> statistic(std::string_view label, const Vector& values) {
  if (label.starts_with('\'')) return std::nullopt;
  if (label.ends_with(':')) label.remove_suffix(1);
  label.remove_prefix(label.rfind(' ') + 1);
  if (is_among(label, "total totals sum summe gesamt Σ")) return values.sum();
  if (is_among(label, "mean average avg")) return values.mean();
  if (is_among(label, "min minimum")) return values.minCoeff();
  if (is_among(label, "max maximum")) return values.maxCoeff();
  return std::nullopt;
}

bool names_a_total(std::string_view label) { return statistic(label, Vector::Zero(1)).has_value(); }

bool names_notes(std::string_view label) {
  return is_among(label, "note notes comment comments remark remarks");
}

/// Whether the last cell is what its label says of the others, to the digits that people show.
/// Cells that are not plain decimals give no ground to deny it.
bool ends_in_total(const Edge& edge, std::string_view label) {
  Vector values(edge.size());
  for (Index k = 0; k < edge.size(); ++k) {
    const auto value = edge[k].decimal();
    if (!value) return true;
    values[k] = *value;
  }
  const Index last = edge.size() - 1;
  return std::abs(*statistic(label, values.head(last)) - values[last]) <=
         0.01 * values.cwiseAbs().maxCoeff();
}

std::optional<Index> column_headed(const SheetPlan& plan, std::string_view name) {
  for (Index k = 0; k < plan.width(); ++k) {
    if (is_among(plan.column_label(k).text, name)) return plan.columns[k];
  }
  return std::nullopt;
}

}  // namespace

void skip_size_line(SheetPlan& plan, std::vector<const SheetLine*>& lines) {
  if (!plan.is_game() || plan.reading.skip_rows || lines.size() < 3 || lines[0]->width() != 2)
    return;
  const auto rows = (*lines[0])[0].decimal();
  const auto below = static_cast<double>(lines.size() - 1);
  const bool one = rows == below;
  const bool ragged = lines[1]->width() != 2;
  if ((*lines[0])[1].decimal() != static_cast<double>(lines[1]->width()) ||
      (!one && rows != below / 2) || (!ragged && lines[1]->number == lines[0]->number + 1))
    return;
  leave_out(plan, &Reading::skip_rows, lines[0]->number,
            one && !ragged ? "this may be the table's size, or payoffs" : "");
  lines.erase(lines.begin());
  if (!one && !plan.reading.layout) plan.reading.layout = PayoffLayout::stacked;
}

void skip_totals(SheetPlan& plan) {
  const SheetLine& last = *plan.rows.back();
  const std::string& below = last[last.start()].text;
  const std::string& beside = plan.column_label(plan.width() - 1).text;
  // The corner where two totals meet may be either's.
  const Index columns = plan.width() - (names_a_total(beside) ? 1 : 0);
  bool totals = !plan.reading.skip_rows && plan.height() > 1 && names_a_total(below);
  for (Index k = 0; totals && k < columns; ++k)
    totals = ends_in_total(Edge::down(plan.rows, plan.columns[k]), below);
  const char* const cause = "these may be totals, which are no part of the table";
  if (totals) {
    leave_out(plan, &Reading::skip_rows, last.number, cause);
    plan.rows.pop_back();
  }
  if (plan.reading.skip_columns || plan.width() < 2 || !names_a_total(beside)) return;
  if (std::ranges::all_of(plan.rows, [&](const SheetLine* line) {
        return ends_in_total(Edge::along(*line, plan.columns), beside);
      }))
    leave_out_column(plan, plan.width() - 1, cause);
}

void skip_notes(SheetPlan& plan) {
  const bool points = plan.reading.as == TableUse::points;
  const auto listed = plan.reading.skip_columns;
  for (Index k = plan.width() - 1; k >= 0 && plan.width() > 1; --k) {
    const Edge column = Edge::down(plan.rows, plan.columns[k]);
    const bool headed = names_notes(plan.column_label(k).text);
    if (column.any(CellKind::number)) continue;
    if (points) {
      leave_out_column(plan, k, "");
    } else if (!listed && plan.reading.sliders != true && plan.is_game() && plan.height() > 1 &&
               (headed || (column.any(CellKind::word) && !column.any(CellKind::formula)))) {
      leave_out_column(plan, k, headed ? "" : "these may be notes, or entries of the table");
    }
  }
}

void choose_coordinates(SheetPlan& plan) {
  if (is_headed_x_and_y(plan)) {
    plan.columns = {*column_headed(plan, "x"), *column_headed(plan, "y")};
  } else if (plan.width() > 2 && !plan.at(0, 0).cell().text.starts_with('(')) {
    const Index count = plan.width();
    while (plan.width() > 2) leave_out_column(plan, 2, "");
    plan.doubts.push_back(
        {key_of(&Reading::skip_columns), "table",
         fmt::format("points need two columns of numbers, but this has {}", count),
         "--skip-columns, as in --skip-columns " + with_commas(*plan.reading.skip_columns)});
  }
}

bool names_an_extra(std::string_view label) { return names_a_total(label) || names_notes(label); }

bool is_headed_x_and_y(const SheetPlan& plan) {
  return column_headed(plan, "x") && column_headed(plan, "y");
}

}  // namespace saddle
