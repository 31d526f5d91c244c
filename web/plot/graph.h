#pragma once

#include <span>

#include "web/plot/figure.h"

namespace saddle {

/// Draws a graph through points in pixels, from left to right. Where it goes to and fro too fast
/// for its swings to be told apart, it is a translucent band, so that it hides no other curve.
void draw_graph(Figure& figure, std::span<const Eigen::Vector2d> points, Pen pen, Box clip);

}  // namespace saddle
