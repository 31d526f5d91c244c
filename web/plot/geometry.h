#pragma once

#include <vector>

#include "engine/base/types.h"

// Places on the screen, in CSS pixels with y downward.
namespace saddle {

using Point = Eigen::Vector2f;
using Points = std::vector<Point>;

struct Box {
  Point low = Point::Zero();
  Point high = Point::Zero();

  static Box at(Point corner, Point size) { return {corner, corner + size}; }
  static Box around(Point centre, Point size) { return {centre - size / 2, centre + size / 2}; }
  Point size() const { return high - low; }
  float width() const { return size().x(); }
  float height() const { return size().y(); }
  Point centre() const { return (low + high) / 2; }
  [[gnu::always_inline]] bool contains(Point p) const {
    return p.x() >= low.x() && p.y() >= low.y() && p.x() <= high.x() && p.y() <= high.y();
  }
  Box inset(float left, float top, float right, float bottom) const {
    return {low + Point(left, top), high - Point(right, bottom)};
  }
  Box inset(float margin) const { return inset(margin, margin, margin, margin); }
  Points corners() const { return {low, {high.x(), low.y()}, high, {low.x(), high.y()}}; }

  // Each cuts a strip off this box and returns it.
  Box cut_top(float size) { return cut(1, size, true); }
  Box cut_bottom(float size) { return cut(1, size, false); }
  Box cut_left(float size) { return cut(0, size, true); }
  Box cut_right(float size) { return cut(0, size, false); }

 private:
  Box cut(int axis, float size, bool from_low) {
    Box strip = *this;
    if (from_low) strip.high[axis] = low[axis] += size;
    else strip.low[axis] = high[axis] -= size;
    return strip;
  }
};

}  // namespace saddle
