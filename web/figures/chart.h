#pragma once

#include "web/figures/legend.h"
#include "web/figures/plot.h"

namespace saddle {

struct Series {
  std::string label;  ///< Without one, it has no entry in the legend or the readout.
  Colour colour;
  Symbol symbol = Symbol::line;  ///< A line, dashes, or a marker at each point.
  float weight = 1.7F;           ///< The line's width or the marker's radius.
  std::vector<Eigen::Vector2d> points;
  bool listed = true;  ///< In the legend, if it has a label.
  bool read = true;    ///< In the readout, likewise.
  bool fits = true;    ///< Whether the axes are fitted to it.

  /// Takes its points from two columns of a table. None, if it lacks either.
  Series& with(const Table& table, std::string_view x, std::string_view y);
};

/// Curves on one pair of axes, with a legend and values on hover.
struct Chart {
  Axis x;
  Axis y;
  std::vector<Series> series;
  Legend legend;        ///< Shown before the entries of the series.
  bool square = false;  ///< A plane rather than a graph: the readout gives the pointer's place.

  Series& add(std::string label, Colour colour, Symbol symbol = Symbol::line, float weight = 1.7F) {
    return series.emplace_back(std::move(label), colour, symbol, weight);
  }
  /// Either of these two takes the series away.
  Figure figure(const Theme& theme, Point size);
  /// Draws into part of a figure, and returns the axes for more to be drawn on.
  Plot draw(Figure& figure, const Theme& theme, Box area);
};

/// The axis of the page's clock.
Axis clock_axis(const Scene& scene, bool log = false);
/// The clock's axis for the run in focus. If `recent`, a small chart shows only the last few
/// orbits, while the series is fine enough for that.
Axis focus_axis(const Scene& scene, Point size, bool recent);
/// The first two columns of a table.
std::vector<Eigen::Vector2d> points_of(const Table& table);
/// One column of every run against the clock.
Chart run_chart(const Scene& scene, std::string_view column, Axis y, bool log_time = false);

}  // namespace saddle
