#include "web/panels/matrix_editor.h"

#include <fmt/format.h>

#include "engine/formats/quantum_text.h"
#include "engine/formats/typed_cells.h"
#include "web/panels/grid.h"

namespace saddle {

void MatrixEditor::draw(Form& form) const {
  const Index size = matrix_size(matrix);
  if (size == 0 || size > kLargestShownMatrix) return;
  const auto text = [&](Index row, Index column, int /*field*/) {
    return row < 0 || column < 0 ? std::to_string(std::max(row, column) + 1)
                                 : entry_text(matrix, row, column);
  };
  const auto cell = [&](Index row, Index column, Box box) {
    const std::string value = text(row, column, 0);
    if (row < 0 || column < 0)
      return form.ui().paint().line(box, value, TextStyle::small, form.ui().theme().muted, 0.5F);
    form.field({fmt::format("{}.{}.{}", name, row, column),
                fmt::format("Row {}, column {}", row + 1, column + 1)},
               box, value, {.align = 0.5F, .text = Text::cell},
               [get = get, set = set, row, column](Edit& edit, const std::string& typed) {
                 set(edit, with_entry_typed(edit, get(edit), row, column, typed));
               });
  };
  Grid{.name = name + ".table",
       .rows = size,
       .columns = size,
       .cell = cell,
       .text = text,
       .headings = size > 6}
      .draw(form);
}

}  // namespace saddle
