#include "web/plot/legend.h"

#include <ranges>
#include <utility>

namespace saddle {

void draw_legend(Figure& figure, const Theme& theme, const Legend& legend, Box& area) {
  if (legend.empty() || theme.bare) return;
  const TextStyle type =
      figure.size.x() > 520 && figure.size.y() > 300 ? TextStyle::body : TextStyle::small;
  const float row_height = em_size(type) + 4;
  const float lowest = area.low.y() + std::max(0.3F * area.height(), 2 * row_height);
  Point pen = area.low + Point(4, row_height / 2);
  for (const LegendEntry& entry : legend) {
    const std::string label = fitted(entry.label, area.width() - 30, type);
    const float width = 22 + text_width(label, type);
    if (pen.x() + width > area.high.x() && &entry != legend.data()) {
      if (pen.y() + 1.5F * row_height > lowest) {
        figure.add(Label{"…", pen - Point(8, 0), kLeftAligned, theme.muted, type});
        break;
      }
      pen = {area.low.x() + 4, pen.y() + row_height};
    }
    draw_symbol(figure, theme, entry.symbol, pen + Point(8, 0), entry.colour, 4);
    figure.add(Label{label, pen + Point(21, 0), kLeftAligned, theme.muted, type});
    pen.x() += width + em_size(type) - 2;
  }
  area.low.y() = pen.y() + row_height / 2 + 2;
}

void draw_legend_beside(Figure& figure, const Theme& theme, const Legend& legend, Box& area) {
  constexpr float row_height = 21;
  const float spare = std::min(area.width() - 1.12F * area.height(), 210.0F);
  if (spare < 170 || area.height() < 300) return draw_legend(figure, theme, legend, area);
  Legend rows;
  for (const LegendEntry& entry : legend) {
    Colour colour = entry.colour;
    for (const std::string& line :
         wrapped(entry.label, spare - 26, TextStyle::body) | std::views::take(3))
      rows.push_back({line, std::exchange(colour, Colour()), entry.symbol});
  }
  if (row_height * static_cast<float>(rows.size()) > area.height())
    return draw_legend(figure, theme, legend, area);
  const Box column = area.cut_right(spare);
  Point pen(column.low.x() + 10,
            column.centre().y() - row_height * static_cast<float>(rows.size() - 1) / 2);
  for (const LegendEntry& row : rows) {
    if (row.colour.a > 0) draw_symbol(figure, theme, row.symbol, pen, row.colour, 4.5F);
    figure.add(Label{row.label, pen + Point(15, 0), kLeftAligned, theme.muted, TextStyle::body});
    pen.y() += row_height;
  }
}

}  // namespace saddle
