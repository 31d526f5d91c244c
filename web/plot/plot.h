#pragma once

#include "web/plot/drawing.h"

namespace saddle {

/// Something that happened at one value of the horizontal axis.
struct Event {
  double at;
  Colour colour;
  std::string label;
};

struct Axis {
  std::string label;
  Interval range{kAbsent, kAbsent};  ///< In a chart, an end that is NaN is fitted to the data.
  bool log = false;
  bool whole = false;  ///< Ticks fall on whole numbers only.
  std::vector<Event> events;

  double scaled(double value) const { return log ? decades(value) : value; }
  /// Out of line, or the compiler takes the logarithm on linear axes too, and then discards it.
  [[gnu::noinline]] static double decades(double value) { return std::log10(value); }
};

/// A round step between ticks, about 1/count of the range.
double tick_step(Interval range, double count);

/// A pair of axes in a box, and the map between their values and pixels.
class Plot {
 public:
  /// Leaves room in the area for ticks and labels. With `square`, both axes are equally long.
  Plot(Box area, Axis x, Axis y, bool square = false);

  void draw_axes(Figure& figure, const Theme& theme, bool grid = true) const;
  const Box& box() const { return box_; }
  const Axis& x() const { return x_; }
  const Axis& y() const { return y_; }

  [[gnu::always_inline]] Eigen::Vector2d exactly(double x, double y) const {
    return {origin_.x() + x_.scaled(x) * scale_.x(), origin_.y() + y_.scaled(y) * scale_.y()};
  }
  Point at(double x, double y) const { return exactly(x, y).cast<float>(); }
  Eigen::Vector2d values(Point point) const;

 private:
  Axis x_;
  Axis y_;
  Box box_;
  float label_room_;
  Eigen::Vector2d origin_;
  Eigen::Vector2d scale_;
};

/// A picture that fills a box, its first row at the bottom.
Picture picture_in(Box box, Index columns, std::vector<Colour> pixels, bool smooth = true);
/// The same for values on a square lattice that reaches the box's edges: they lie at pixels'
/// centres.
Picture lattice_picture(Box box, Index side, std::vector<Colour> pixels, bool smooth = true);
/// Draws a key of colours along the top of an area, and takes that strip off it.
void draw_colour_key(Figure& figure, const Theme& theme, Box& area, const std::string& low,
                     const std::string& high, const std::function<Colour(double share)>& colour);

}  // namespace saddle
