#include "web/plot/legend.h"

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
  const float spare = area.width() - 1.12F * area.height();
  if (spare < 170 || area.height() < 300 ||
      row_height * static_cast<float>(legend.size()) > area.height()) {
    return draw_legend(figure, theme, legend, area);
  }
  const Box column = area.cut_right(std::min(spare, 210.0F));
  Point pen(column.low.x() + 10,
            column.centre().y() - row_height * static_cast<float>(legend.size() - 1) / 2);
  for (const LegendEntry& entry : legend) {
    draw_symbol(figure, theme, entry.symbol, pen, entry.colour, 4.5F);
    figure.add(Label{fitted(entry.label, column.width() - 26, TextStyle::body), pen + Point(15, 0),
                     kLeftAligned, theme.muted, TextStyle::body});
    pen.y() += row_height;
  }
}

}  // namespace saddle
