#pragma once

#include "engine/base/fields.h"

// The ways in which one table can be read. Rows and columns count from 1, as messages name them.
namespace saddle {

enum class TableUse : std::uint8_t { players, population, points, observable };
BOOST_DESCRIBE_ENUM(TableUse, players, population, points, observable)

/// Where the two payoffs of an outcome are.
enum class PayoffLayout : std::uint8_t {
  single,   ///< There is only one: the game is zero-sum, or of one population.
  pairs,    ///< In one cell.
  columns,  ///< In neighbouring columns.
  rows,     ///< In neighbouring rows.
  stacked,  ///< In two matrices, one above the other.
  beside,   ///< In two matrices, side by side.
};
BOOST_DESCRIBE_ENUM(PayoffLayout, single, pairs, columns, rows, stacked, beside)

/// What a comma within a number does.
enum class CommaUse : std::uint8_t { decimal, thousands };
BOOST_DESCRIBE_ENUM(CommaUse, decimal, thousands)

enum class Separator : std::uint8_t { tab, comma, semicolon, bar, space };
BOOST_DESCRIBE_ENUM(Separator, tab, comma, semicolon, bar, space)

/// How a table is read. The user chooses any of these, and the reader fills in all the others that
/// bear on the table.
struct Reading {
  std::optional<TableUse> as;
  std::optional<PayoffLayout> layout;
  std::optional<bool> column_labels;  ///< Whether the first row holds labels.
  std::optional<bool> row_labels;     ///< Whether the first column does.
  std::optional<std::vector<Index>> skip_rows;
  std::optional<std::vector<Index>> skip_columns;
  std::optional<CommaUse> comma;
  std::optional<bool> sliders;  ///< Whether names in cells become parameters.
  std::optional<Separator> separator;
};
BOOST_DESCRIBE_STRUCT(Reading, (),
                      (as, layout, column_labels, row_labels, skip_rows, skip_columns, comma,
                       sliders, separator))

/// Something that the table leaves open, and the user has not chosen.
struct Doubt {
  std::string choice;  ///< The key of the Reading that settles it.
  std::string place;
  std::string cause;
  std::string flags;  ///< The command's ways to settle it.
};
BOOST_DESCRIBE_STRUCT(Doubt, (), (choice, place, cause, flags))

/// Checks a user's choices. A refusal's place is the command's flag.
Reading read_choices(const Json& choices);
/// `--row-labels` for `rowLabels`.
std::string flag_of(std::string_view key);

}  // namespace saddle
