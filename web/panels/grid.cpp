#include "web/panels/grid.h"

namespace saddle {

void Grid::draw(Form& form, const std::string& name) const {
  constexpr float row_height = 28;
  constexpr float scrollbar = 12;
  const Index first = headings ? -1 : 0;
  const float available = form.row(0, 0).width();
  const float heading_width = headings ? 58 : 0;
  const bool tall = rows > 9;
  const float cell_width =
      std::floor(std::max(least_cell_width, (available - heading_width - (tall ? scrollbar : 0)) /
                                                static_cast<float>(columns)));
  const Point content(heading_width + cell_width * static_cast<float>(columns),
                      row_height * static_cast<float>(rows - first));
  const Box box =
      form.row(std::min(content.y(), 10 * row_height) + (content.x() > available ? scrollbar : 0));

  ImGui::SetCursorScreenPos(im(box.low));
  ImGui::SetNextWindowContentSize(im(content));
  ImGui::BeginChild(name.c_str(), im(box.size()), ImGuiChildFlags_None,
                    ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_HorizontalScrollbar);
  form.ui().scroll_by_touch();
  const Point origin = from_im(ImGui::GetCursorScreenPos());
  // One cell beyond each edge is kept, so that the keyboard can reach it and scroll on.
  const Box sight = box.inset(-cell_width, -row_height, -cell_width, -row_height);
  for (Index row = first; row < rows; ++row) {
    for (Index column = first; column < columns; ++column) {
      const float left = column < 0 ? 0 : heading_width + cell_width * static_cast<float>(column);
      const Box at = Box::at(origin + Point(left, row_height * static_cast<float>(row - first)),
                             {column < 0 ? heading_width : cell_width, row_height});
      if ((at.high.array() > sight.low.array()).all() &&
          (at.low.array() < sight.high.array()).all())
        cell(row, column, at.inset(1));
    }
  }
  ImGui::EndChild();
  form.faults();
}

}  // namespace saddle
