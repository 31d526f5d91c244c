#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace saddle {

/// What a cell looks like, before anything is known of the table round it.
enum class CellKind : std::uint8_t {
  empty,
  number,   ///< Or a pair of them, or a complex one.
  name,     ///< Such as V or p1, which may be a label or a parameter.
  formula,  ///< Such as (V-C)/2, or a pair with names in it.
  word,
};

struct SheetCell {
  SheetCell() = default;
  explicit SheetCell(std::string_view written);

  std::string text;
  CellKind kind = CellKind::empty;

  bool empty() const { return kind == CellKind::empty; }
  bool is_number() const { return kind == CellKind::number; }
  bool is_word() const { return kind == CellKind::word; }
  bool is_symbolic() const { return kind == CellKind::name || kind == CellKind::formula; }
  /// Whether it is a number with an imaginary part, even one of 0.
  bool is_complex() const;
  /// Its value, if it is one decimal or percentage.
  std::optional<double> decimal() const;
  /// As a label, without the apostrophe that marks text in a spreadsheet. R's `[1,]` is no label.
  std::string label() const;
};

/// With plain signs, and without currency signs or the marks that group digits in some countries.
std::string plain_cell(std::string cell);
/// Whether text is made of what real numbers and pairs of them are made of.
bool looks_numeric(std::string_view text);
/// The halves of `(3, 0)`, `[3; 0]` or `3, 0`.
std::optional<std::array<std::string_view, 2>> halves_of(std::string_view text);
/// One letter, perhaps with an index.
bool is_short_name(std::string_view text);
/// What programs write for a value that they lack, such as NaN. It never names a parameter.
bool is_missing_value(std::string_view text);
/// The dots that stand for entries left out.
bool is_elision(std::string_view text);
/// `[1,]` or `[,1]`, which R prints beside a matrix.
bool is_r_index(std::string_view text);

}  // namespace saddle
