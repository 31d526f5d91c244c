#pragma once

#include "web/panels/form.h"

namespace saddle {

/// A table of fields, as wide as their texts. A large one scrolls under its headings, and only the
/// cells in sight are drawn.
struct Grid {
  std::string name;
  Index rows;
  Index columns;
  /// Row or column −1 is the headings'.
  std::function<void(Index row, Index column, Box box)> cell;
  /// What one of a cell's fields, or a heading, shows.
  std::function<std::string(Index row, Index column, int field)> text;
  int fields = 1;  ///< In each cell.
  bool headings = true;
  std::string variant;  ///< It differs wherever the same scenario is shown with other texts.

  void draw(Form& form) const;
};

}  // namespace saddle
