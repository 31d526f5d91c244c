#pragma once

#include "web/plot/figure.h"
#include "web/plot/numbers.h"
#include "web/plot/theme.h"
#include "web/plot/typeface.h"

// The marks that many figures share.
namespace saddle {

inline const Point kCentred(0.5F, 0.5F);
inline const Point kLeftAligned(0, 0.5F);
inline const Point kRightAligned(1, 0.5F);

Points circle(Point centre, float radius);
Points closed(Points outline);
void draw_arrowhead(Figure& figure, Point tip, Point direction, Colour colour, float length);
void draw_arrow(Figure& figure, Point from, Point to, Pen pen);

enum class Symbol : std::uint8_t { line, dashes, dot, ring, half, diamond, square, start };
/// A point's marker, with a rim that lifts it off whatever lies behind.
void draw_symbol(Figure& figure, const Theme& theme, Symbol symbol, Point at, Colour colour,
                 float radius = 5);

/// A label on a patch of the ground, so that lines behind it do not cross its letters.
void draw_backed(Figure& figure, const Theme& theme, const Label& label);

/// Says, in the middle of the figure, why there is nothing to draw.
Figure message(const Theme& theme, Point size, std::string_view text);

/// Splits an area into so many cells, in the grid in which pictures of an aspect ratio are largest.
std::vector<Box> cells(Box area, Index count, float aspect = 1);

}  // namespace saddle
