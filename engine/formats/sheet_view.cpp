#include "engine/formats/sheet_view.h"

#include <fmt/format.h>

#include <set>

#include "engine/formats/sheet_layout.h"
#include "engine/formats/sheet_numbers.h"
#include "engine/formats/sheet_scenario.h"
#include "engine/formats/sheet_use.h"
#include "engine/formula/cells.h"

namespace saddle {
namespace {

constexpr Index kMostShownRows = 24;
constexpr Index kMostShownColumns = 16;

/// The first few and the last two of a long axis, and what is wanted, from 0.
std::set<Index> part_to_show(Index count, Index most, std::set<Index> wanted) {
  for (Index k = 0; k < count; ++k) {
    if (count <= most || k < most / 2 || k >= count - 2) wanted.insert(k);
  }
  std::erase_if(wanted, [&](Index k) { return k < 0 || k >= count; });
  return wanted;
}

Index line_index(const Sheet& sheet, Index number) {
  return std::ranges::find(sheet.lines, number, &SheetLine::number) - sheet.lines.begin();
}

CellRole role_of(const SheetPlan& plan, const Spot& spot) {
  using enum PayoffLayout;
  const Index row = std::ranges::find(plan.rows, spot.line) - plan.rows.begin();
  const Index column = std::ranges::find(plan.columns, spot.column) - plan.columns.begin();
  if (spot.line == plan.title) return CellRole::title;
  const bool heading = spot.line == plan.heading || spot.line == plan.second_heading;
  const bool labels = spot.column == plan.label_column;
  if ((row == plan.height() && !heading) || (column == plan.width() && !labels))
    return CellRole::unused;
  if (heading || labels) return CellRole::label;
  const PayoffLayout layout = plan.reading.layout.value_or(single);
  if (layout == single || layout == pairs) return CellRole::entry;
  const bool second = layout == rows      ? row % 2 == 1
                      : layout == columns ? column % 2 == 1
                      : layout == stacked ? 2 * row >= plan.height()
                                          : 2 * column >= plan.width();
  return second ? CellRole::second : CellRole::first;
}

bool is_readable(const SheetPlan& plan, const Spot& spot) {
  try {
    if (plan.reading.as == TableUse::observable) read_complex_entry(spot, plan.reading);
    else read_entry(spot, plan.reading);
    return true;
  } catch (const Refusal&) {
    return false;
  }
}

/// The game's size, and one outcome in words, from which a wrong reading is plain to see.
std::string game_summary(const Json& game) {
  const bool population = game["kind"] == "population";
  const Json& own = population ? game["payoffs"] : game["payoffs"][0];
  const std::size_t column = own[0].size() > 1 ? 1 : 0;
  const auto name = [&](std::size_t player, std::size_t strategy, const char* side) {
    const std::string label =
        game.contains("strategies") ? game["strategies"][player][strategy] : "";
    return label.empty() ? fmt::format("{} {}", side, strategy + 1) : shortened(label, 30);
  };
  const std::string payoff = shortened(cell_text(own[0][column]), 30);
  if (population) {
    return fmt::format("One population of {} {}. Against {}, {} earns {}.", own.size(),
                       own.size() == 1 ? "strategy" : "strategies", name(0, column, "strategy"),
                       name(0, 0, "strategy"), payoff);
  }
  return fmt::format(
      "A {} × {} game. At {} and {}, the row player gets {} and the column player {}.", own.size(),
      own[0].size(), name(0, 0, "row"), name(1, column, "column"), payoff,
      shortened(cell_text(game["payoffs"][1][0][column]), 30));
}

std::string summary_of(const SheetPlan& plan, const Json& scenario) {
  const Json& game = scenario["game"];
  std::string text;
  if (plan.is_game()) {
    text = game_summary(game);
  } else if (plan.reading.as == TableUse::points) {
    const Json& points = game["data"]["points"];
    text = fmt::format("{} {}, starting with ({}).", points.size(),
                       points.size() == 1 ? "point" : "points", list_text(points[0]));
  } else {
    text = fmt::format("A {0} × {0} payoff observable of two quantum players.", plan.height());
  }
  const Json sliders = scenario.value("parameters", Json::object());
  for (bool first = true; const auto& [name, value] : sliders.items())
    text += fmt::format("{}{} = {}", std::exchange(first, false) ? " Sliders: " : ", ", name,
                        cell_text(value));
  return text + (sliders.empty() ? "" : ".");
}

/// `plan` is null if the sheet has none. `marks` are the cells to keep in sight.
void show_cells(TableView& view, const Sheet& sheet, const SheetPlan* plan,
                const std::vector<Mend>& marks) {
  std::set<Index> rows;
  std::set<Index> columns;
  for (const Mend& mark : marks) {
    rows.insert(line_index(sheet, mark.row));
    columns.insert(mark.column - 1);
  }
  if (plan != nullptr && plan->reading.layout == PayoffLayout::stacked)
    rows.insert(plan->rows[plan->height() / 2] - sheet.lines.data());
  for (const Index column : part_to_show(sheet.width, kMostShownColumns, columns))
    view.columns.push_back(column + 1);
  for (Index last = -1;
       const Index index : part_to_show(std::ssize(sheet.lines), kMostShownRows, rows)) {
    const SheetLine& line = sheet.lines[index];
    ShownRow& row = view.rows.emplace_back(line.number, index > std::exchange(last, index) + 1);
    for (const Index column : view.columns) {
      const Spot spot{&line, column - 1};
      const CellRole role = plan != nullptr ? role_of(*plan, spot) : CellRole::unused;
      const bool blamed = view.fault.starts_with(spot.place() + ":");
      row.cells.push_back({spot.cell().text, role,
                           blamed || (role >= CellRole::entry && !is_readable(*plan, spot))});
    }
  }
}

Sheet mended_sheet(const TableDraft& draft) {
  Sheet sheet = split_table(draft.text, draft.chosen);
  for (const Mend& mend : draft.mends) {
    const Index index = line_index(sheet, mend.row);
    if (index == std::ssize(sheet.lines) || mend.column < 1 || mend.column > sheet.width) continue;
    SheetLine& line = sheet.lines[index];
    if (line[mend.column - 1].text != mend.was) continue;
    line.cells.resize(std::max(line.width(), mend.column));
    line.cells[mend.column - 1] = SheetCell(mend.text);
    while (!line.cells.empty() && line.cells.back().empty()) line.cells.pop_back();
  }
  return sheet;
}

}  // namespace

Json accept_table(const TableDraft& draft, Kind shown, const Json& present) {
  const Sheet sheet = mended_sheet(draft);
  return scenario_of_plan(plan_table(sheet, draft.chosen, shown), present);
}

TableView view_table(const TableDraft& draft, Kind shown) {
  TableView view{draft.chosen};
  Sheet sheet;
  std::optional<SheetPlan> plan;
  std::vector<Mend> marks = draft.mends;
  try {
    sheet = mended_sheet(draft);
    view.reading.separator = sheet.separator;
    plan = plan_table(sheet, draft.chosen, shown);
    view.reading = plan->reading;
    view.doubts = plan->doubts;
    view.summary = summary_of(*plan, scenario_of_plan(*plan));
  } catch (const CellRefusal& refusal) {
    view.fault = refusal.what();
    marks.push_back({refusal.row, refusal.column});
  } catch (const Refusal& refusal) {
    view.fault = refusal.place == "table" ? refusal.cause : refusal.what();
  }
  show_cells(view, sheet, plan ? &*plan : nullptr, marks);
  return view;
}

}  // namespace saddle
