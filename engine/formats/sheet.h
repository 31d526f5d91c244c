#pragma once

#include "engine/formats/reading.h"
#include "engine/formats/sheet_cell.h"

// Text split into cells, whatever notation it was in. Nothing is yet known of what they mean.
namespace saddle {

inline constexpr Index kMaxSheetRows = 20'000;
inline constexpr Index kMaxSheetColumns = 1100;
inline constexpr Index kMaxSheetCells = 1'200'000;

using CellTexts = std::vector<std::string>;

struct SheetLine {
  Index number;  ///< In the file, or in its matrices, from 1.
  std::vector<SheetCell> cells;
  bool running = false;  ///< Only single spaces were between its cells, so it may be a title.
  bool shifted = false;  ///< It was a cell short, and has been given an empty corner.
  bool ruled = false;    ///< Markdown marks it as a heading.

  /// An empty cell past the line's end.
  const SheetCell& operator[](Index column) const;
  Index width() const { return std::ssize(cells); }
  Index filled() const;
  /// The column of the first cell that is not empty.
  Index start() const;
  bool has_number() const;
  /// Its cells, with a space between them.
  std::string words() const;
};

struct Sheet {
  std::vector<SheetLine> lines;        ///< Those that are not empty.
  std::optional<Separator> separator;  ///< None in the notations of programs and TeX.
  bool bare = false;                   ///< The notation has no labels: a name is a parameter.
  bool named_matrices = false;         ///< Blocks of rows were matrices of their own.
  bool cube = false;  ///< Two matrices of two columns, in a list that may be one of pairs.
  Index width = 0;

  /// Adds a line unless it is empty. Refuses a sheet that grows too large, or has dots for entries.
  void add(Index number, const CellTexts& texts);
  /// Adds a matrix, after an empty line if it is not the first.
  void add_matrix(const std::vector<CellTexts>& rows);
};

/// Tells the notation from the text, and splits it. Of the choices, the separator counts, and
/// whether the cells are pairs.
Sheet split_sheet(std::string_view text, const Reading& chosen = {});

/// "row 2, column 3", for the column with index 2.
std::string cell_place(const SheetLine& line, Index column);

}  // namespace saddle
