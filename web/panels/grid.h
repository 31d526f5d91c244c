#pragma once

#include "web/panels/form.h"

namespace saddle {

/// A table of fields that scrolls if it is large. Only the cells in sight are drawn.
struct Grid {
  Index rows;
  Index columns;
  float least_cell_width;
  /// Row or column −1 is the headings'. Without `headings`, there is none.
  std::function<void(Index row, Index column, Box box)> cell;
  bool headings = true;

  void draw(Form& form, const std::string& name) const;
};

}  // namespace saddle
