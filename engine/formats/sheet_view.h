#pragma once

#include "engine/families/kind.h"
#include "engine/formats/reading.h"

// A table as it was read, for the page to show. Rows and columns count from 1.
// `make reference` writes web/api/reading.ts from these.
namespace saddle {

/// A cell that the user has retyped. It holds wherever the text still has what `was` there.
struct Mend {
  Index row;
  Index column;
  std::string was;
  std::string text;
};
BOOST_DESCRIBE_STRUCT(Mend, (), (row, column, was, text))

enum class CellRole : std::uint8_t {
  unused,
  title,
  label,
  entry,
  first,   ///< The row player's payoff, where the column player's has a cell of its own.
  second,  ///< The column player's.
};
BOOST_DESCRIBE_ENUM(CellRole, unused, title, label, entry, first, second)

struct ShownCell {
  std::string text;
  CellRole role;
  bool faulty;
};
BOOST_DESCRIBE_STRUCT(ShownCell, (), (text, role, faulty))

struct ShownRow {
  Index number;
  bool after_gap;  ///< Rows before it are not shown.
  std::vector<ShownCell> cells;
};
BOOST_DESCRIBE_STRUCT(ShownRow, (), (number, after_gap, cells))

struct TableView {
  Reading reading;
  std::vector<Doubt> doubts;
  /// Of a large table only a part: its edges, and whatever is at fault or has been mended.
  std::vector<Index> columns;
  std::vector<ShownRow> rows;
  std::string summary;  ///< What will open, in words.
  std::string fault;    ///< Why nothing will, or empty.
};
BOOST_DESCRIBE_STRUCT(TableView, (), (reading, doubts, columns, rows, summary, fault))

/// A table that is being opened on the page.
struct TableDraft {
  std::string text;
  Reading chosen;
  std::vector<Mend> mends;
};
BOOST_DESCRIBE_STRUCT(TableDraft, (), (text, chosen, mends))

/// Never refuses: what is wrong is in the view. The kind of game on the page makes a reading
/// likely.
TableView view_table(const TableDraft& draft, Kind shown);
/// The scenario that the view shows, doubts or not. See `scenario_of_plan` for the `present` one.
Json accept_table(const TableDraft& draft, Kind shown, const Json& present);

}  // namespace saddle
