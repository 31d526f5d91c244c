#include "engine/formats/sheet.h"

#include <boost/algorithm/string.hpp>
#include <format>

#include "engine/base/csv.h"
#include "engine/formats/exact_cells.h"
#include "engine/formats/sheet_numbers.h"
#include "engine/scenario/edits.h"

namespace saddle {
namespace {

struct SheetRow {
  std::size_t number;  ///< In the file, from 1.
  std::vector<std::string> cells;

  const std::string& operator[](Index column) const {
    static const std::string none;
    return column < std::ssize(cells) ? cells[column] : none;
  }
  Index filled() const {
    return std::ranges::count_if(cells, [](const std::string& cell) { return !cell.empty(); });
  }
  bool has_numbers() const { return std::ranges::any_of(cells, SheetNumbers::looks_numeric); }
};

/// The rows that are not empty. A pair that was split at its own comma is joined again.
std::vector<SheetRow> tidied(Sheet::Rows rows) {
  std::vector<SheetRow> kept;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    SheetRow row{i + 1};
    for (std::string& cell : rows[i]) {
      boost::replace_all(cell, "\u00a0", " ");
      const bool open = !row.cells.empty() && row.cells.back().starts_with('(') &&
                        !row.cells.back().contains(')');
      if (open) row.cells.back() += "," + boost::trim_right_copy(cell);
      else row.cells.push_back(boost::trim_copy(cell));
    }
    if (row.filled() > 0 && !row[0].starts_with("# ")) kept.push_back(std::move(row));
  }
  return kept;
}

/// A label as a cell. An apostrophe keeps it from being read as a number, or run by a spreadsheet.
std::string label_cell(const std::string& label) {
  const bool numeric = SheetNumbers::looks_numeric(label) && !csv_text(label).contains('\'');
  return csv_text(numeric ? "'" + label : label);
}

/// Without that apostrophe.
std::string label_of(const std::string& cell) {
  const bool guarded = cell.starts_with('\'') && (csv_text(cell.substr(1, 1)).starts_with('\'') ||
                                                  SheetNumbers::looks_numeric(cell.substr(1)));
  return shortened(guarded ? cell.substr(1) : cell, kMaxLabel);
}

/// Where the numbers of a sheet lie.
struct Block {
  std::vector<SheetRow> above;
  std::vector<SheetRow> body;
  std::vector<Index> columns;
  Index label_column = -1;

  explicit Block(std::vector<SheetRow> rows) {
    while (!rows.empty() && !rows.back().has_numbers() && rows.back().filled() == 1)
      rows.pop_back();
    const auto first = std::ranges::find_if(rows, &SheetRow::has_numbers);
    if (first == rows.end()) throw Refusal("table", "it holds no numbers");
    above.assign(rows.begin(), first);
    body.assign(first, rows.end());
    find_columns();
    if (has_row_of_units()) above.pop_back();
    if (has_numbered_heading()) {
      above.push_back(body.front());
      body.erase(body.begin());
    }
    if (may_have_numbered_heading()) {
      throw Refusal(std::format("row {}", body[0].number),
                    "these may be payoffs or the columns' labels: for labels, empty the first "
                    "cell; for payoffs, add a row of labels above");
    }
    // Under an empty corner even numbers are labels.
    if (label_column < 0 && columns.size() > 1 && !above.empty() &&
        above.back()[columns[0]].empty() && above.back().filled() + 1 == std::ssize(columns)) {
      label_column = columns[0];
      columns.erase(columns.begin());
    }
  }

  void find_columns() {
    std::size_t width = 0;
    for (const SheetRow& row : body) width = std::max(width, row.cells.size());
    for (Index column = 0; column < static_cast<Index>(width); ++column) {
      const auto in_some_row = [&](const auto& test) {
        return std::ranges::any_of(body, [&](const SheetRow& row) { return test(row[column]); });
      };
      if (!in_some_row([](const std::string& cell) { return !cell.empty(); })) continue;
      if (columns.empty() && !in_some_row(SheetNumbers::looks_numeric)) label_column = column;
      else columns.push_back(column);
    }
  }

  /// The same word in every column, under a row that names them all.
  bool has_row_of_units() const {
    if (above.size() < 2 || columns.size() < 2) return false;
    const SheetRow& names = above.end()[-2];
    const SheetRow& units = above.back();
    const auto fits = [&](Index column) {
      return !names[column].empty() && units[column] == units[columns[0]];
    };
    return names[columns[0]] != names[columns[1]] && std::ranges::all_of(columns, fits);
  }

  /// A first row such as ",1,2,3": its corner is empty, and it counts up or repeats the row labels.
  bool has_numbered_heading() const {
    const bool labelled = label_column >= 0;
    if (body.size() < 2 || !body[0][labelled ? label_column : columns[0]].empty()) return false;
    const bool headed =
        !above.empty() && above.back().filled() >= std::ssize(columns) && columns.size() > 1;
    if (labelled) return !headed;
    bool counts = columns.size() > 2;
    bool repeats = counts && columns.size() == body.size();
    for (std::size_t k = 1; k < columns.size(); ++k) {
      counts =
          counts && body[0][columns[k]] == std::to_string(k - (body[1][columns[0]] == "0" ? 1 : 0));
      repeats = repeats && body[0][columns[k]] == body[k][columns[0]];
    }
    return repeats || (counts && body[1][columns[0]] == body[0][columns[1]]);
  }

  /// A first row such as "x,1,2,3" above a square table, with no heading of its own.
  bool may_have_numbered_heading() const {
    if (label_column < 0 || body.size() != columns.size() + 1 || columns.size() < 2 ||
        !column_labels().empty())
      return false;
    for (std::size_t k = 0; k < columns.size(); ++k) {
      if (body[0][columns[k]] != std::to_string(k + 1)) return false;
    }
    return true;
  }

  /// The heading's labels. One that was split at spaces has no corner, and so lies one to the left.
  std::vector<std::string> column_labels() const {
    if (above.empty() || (above.back().filled() == 1 && columns.size() > 1)) return {};
    const SheetRow& heading = above.back();
    const Index shift = label_column >= 0 && std::ssize(heading.cells) == columns.back() &&
                                heading.filled() == std::ssize(columns)
                            ? 1
                            : 0;
    std::vector<std::string> labels;
    for (const Index column : columns) labels.push_back(label_of(heading[column - shift]));
    return labels;
  }
};

}  // namespace

Sheet::Sheet(Rows rows, bool points) {
  const Block block(tidied(std::move(rows)));
  column_labels_ = block.column_labels();
  if (block.above.size() > (column_labels_.empty() ? 0 : 1))
    title_ = label_of(*std::ranges::max_element(block.above[0].cells, {}, &std::string::size));

  std::vector<std::string> texts;
  for (const SheetRow& row : block.body) {
    for (const Index column : block.columns) texts.push_back(row[column]);
  }
  const SheetNumbers numbers(texts, !points);
  for (const SheetRow& row : block.body) {
    if (block.label_column >= 0) row_labels_.push_back(label_of(row[block.label_column]));
    auto& cells = cells_.emplace_back();
    for (const Index column : block.columns) {
      try {
        cells.push_back(numbers.read(row[column]));
        if (cells.back().size() != cells_[0][0].size())
          throw Refusal("", "some cells hold a pair of payoffs and some one number");
        if (block.label_column >= 0 && boost::iequals(row_labels_.back(), "total"))
          throw Refusal("", "a row of totals is no part of a game: remove it");
      } catch (const Refusal& refusal) {
        throw refusal.at(std::format("row {}, column {}", row.number, column + 1));
      }
    }
  }
}

Json Sheet::scenario(TableUse use) const {
  if (use == TableUse::points) {
    if (columns() != 2 || has_pairs())
      throw Refusal("table",
                    std::format("points need two columns of numbers, but this has {}", columns()));
    Json points = Json::array();
    const bool y_first = !column_labels_.empty() && boost::iequals(column_labels_[0], "y") &&
                         boost::iequals(column_labels_[1], "x");
    const int x = y_first ? 1 : 0;
    for (const auto& row : cells_) points.push_back(Json::array({row[x][0], row[1 - x][0]}));
    return scenario_for({{"kind", "gan"}, {"data", {{"shape", "points"}, {"points", points}}}},
                        title_);
  }
  const bool population = use == TableUse::population;
  if (population && (rows() != columns() || has_pairs()))
    throw Refusal("table", "one population needs a square table with one number in each cell");
  PayoffTable table = PayoffTable::zeros({rows(), columns()}, population ? 1 : 2);
  for (Index cell = 0; cell < table.size(); ++cell) {
    const auto& numbers = cells_[cell / columns()][cell % columns()];
    table.cells[0][cell] = numbers[0];
    if (!population) table.cells[1][cell] = has_pairs() ? numbers[1] : negated(numbers[0]);
  }
  if (!row_labels_.empty() || !column_labels_.empty()) {
    table.strategies = {population && row_labels_.empty() ? column_labels_ : row_labels_,
                        column_labels_};
    table.strategies[0].resize(rows());
    table.strategies[1].resize(columns());
    table.strategies.resize(table.cells.size());
  }
  return scenario_for(table.game(), title_);
}

std::string write_table(const Scenario& scenario) {
  const auto& game = scenario.game().as<ClassicalSpec>();
  const auto cells = exact_cells(scenario);
  const auto& tensors = game.tensors()->tensors;
  const bool pairs = cells.size() == 2 && tensors[0] != -tensors[1];
  std::string text;
  for (const std::string& label : game.strategies.back()) text += "," + label_cell(label);
  for (std::size_t cell = 0; const std::string& label : game.strategies[0]) {
    text += "\n" + label_cell(label);
    for (std::size_t column = 0; column < game.strategies.back().size(); ++column, ++cell) {
      text += pairs ? std::format(",\"({}, {})\"", cells[0][cell], cells[1][cell])
                    : "," + cells[0][cell];
    }
  }
  return text + "\n";
}

}  // namespace saddle
