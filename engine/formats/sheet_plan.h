#pragma once

#include "engine/base/refusal.h"
#include "engine/formats/sheet.h"

namespace saddle {

/// A cell of a sheet, and where it is.
struct Spot {
  const SheetLine* line;
  Index column;

  const SheetCell& cell() const { return (*line)[column]; }
  std::string place() const { return cell_place(*line, column); }
};

/// A refusal that one cell is to blame for, and can be mended there.
struct CellRefusal : Refusal {
  CellRefusal(const Spot& spot, const std::string& why)
      : Refusal(spot.place(), why), row(spot.line->number), column(spot.column + 1) {}

  Index row;  ///< From 1, as the column is.
  Index column;
};

/// What the parts of a sheet are under one reading. The sheet must outlive it.
struct SheetPlan {
  Reading reading;
  std::vector<Doubt> doubts;

  const SheetLine* title = nullptr;
  const SheetLine* heading = nullptr;
  const SheetLine* second_heading = nullptr;  ///< Of the lower of two matrices.
  std::optional<Index> label_column;
  std::vector<const SheetLine*> rows;  ///< Those that hold the entries.
  std::vector<Index> columns;          ///< Likewise, from 0.
  bool symbolic = false;               ///< Some entries are names or formulas.

  Index height() const { return std::ssize(rows); }
  Index width() const { return std::ssize(columns); }
  Spot at(Index row, Index column) const { return {rows[row], columns[column]}; }
  /// Every entry, row by row.
  std::vector<Spot> spots() const;
  /// The cell that labels a row or a column of entries. Empty if there is none.
  const SheetCell& row_label(Index row) const;
  const SheetCell& column_label(Index column) const;
  bool is_game() const {
    return reading.as == TableUse::players || reading.as == TableUse::population;
  }

  /// Notes a doubt, which either of two values of a choice settles.
  template <class Choice>
  void doubt(Choice Reading::* choice, std::string place, std::string cause,
             std::string_view likely, std::string_view other) {
    const std::string key = key_of(choice);
    const std::string flag = flag_of(key) + " ";
    doubts.push_back({key, std::move(place), std::move(cause),
                      (flag + std::string(likely)).append(" or ").append(flag).append(other)});
  }
  bool doubts_about(std::string_view choice) const;
};

/// Follows the choices, among which `as` must be, and takes the likely reading for the rest.
/// Refuses only a sheet with no entries: whether each can be read is found later.
SheetPlan plan_sheet(const Sheet& sheet, const Reading& chosen);

std::string row_place(const SheetLine& line);
std::string column_place(Index column);

}  // namespace saddle
