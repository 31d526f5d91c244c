#pragma once

#include "web/plot/drawing.h"

namespace saddle {

struct LegendEntry {
  std::string label;
  Colour colour;
  Symbol symbol = Symbol::line;
};
using Legend = std::vector<LegendEntry>;

/// Draws a legend along the top of an area, and takes that strip off it.
void draw_legend(Figure& figure, const Theme& theme, const Legend& legend, Box& area);
/// For a picture about as wide as it is high: the legend goes beside it, if there is room.
void draw_legend_beside(Figure& figure, const Theme& theme, const Legend& legend, Box& area);

}  // namespace saddle
