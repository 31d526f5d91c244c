#pragma once

#include <vector>

#include "web/plot/chart.h"

namespace saddle {

// Fits a curve to the pixels that it is drawn in, without changing how it looks.

/// Adds points that show the ranges which the series skipped. What oscillates becomes a band.
void show_skipped(Series& series, const Axis& x, float width);

/// Of the points in each column of pixels keeps the lowest and the highest, which draw the same.
void thin(std::vector<Eigen::Vector2d>& points, const Axis& x, float width);

/// Drops the points that a line can do without, and yet stay within a distance of where it was.
void simplify(Stroke& stroke, float tolerance);

}  // namespace saddle
