#pragma once

#include "engine/base/table.h"
#include "web/plot/legend.h"
#include "web/plot/plot.h"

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
  /// For each point, the range of the values skipped since the last one. May be empty.
  std::vector<Interval> skipped;
  /// For each point, what the readout says in place of its value. May be empty.
  std::vector<std::string> readings;
  /// In the figure's numbers, in place of the label. With neither, it is a guide and is left out.
  std::string name;

  Series& named(std::string text) {
    name = std::move(text);
    return *this;
  }

  /// Takes its points from two columns of a table. None, if it lacks either.
  Series& with(const Table& table, std::string_view x, std::string_view y);
  Series& with(const Curve& curve);
};

/// A shaded range of values, from left to right.
struct ChartBand {
  Colour colour;
  std::string name;
  std::vector<std::pair<double, Interval>> ranges;
};

/// Curves on one pair of axes, with a legend and values on hover.
struct Chart {
  Axis x;
  Axis y;
  std::vector<Series> series;
  Legend legend;     ///< Shown before the entries of the series.
  double scale = 1;  ///< How large the values might be. A billionth of that is taken for rounding.
  bool square = false;  ///< A plane rather than a graph: the readout gives the pointer's place.
  std::vector<ChartBand> bands;

  Series& add(std::string label, Colour colour, Symbol symbol = Symbol::line, float weight = 1.7F) {
    return series.emplace_back(std::move(label), colour, symbol, weight);
  }
  /// Both of these move the series out of the chart, so call only one, once.
  Figure figure(const Theme& theme, Point size);
  /// Draws into part of a figure, and returns the axes for more to be drawn on.
  Plot draw(Figure& figure, const Theme& theme, Box area);
};

}  // namespace saddle
