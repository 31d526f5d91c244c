#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/json.h"

// A figure is a list of marks in CSS pixels, y downward. WebGL and SVG both draw it as it stands.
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

struct Colour {
  std::uint8_t r = 0, g = 0, b = 0, a = 0;

  static constexpr Colour hex(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
            static_cast<std::uint8_t>(rgb), 255};
  }
  Colour faded(double opacity) const {
    return {r, g, b, static_cast<std::uint8_t>(a * std::clamp(opacity, 0.0, 1.0))};
  }
  Colour mixed(Colour other, double share) const {
    const auto mix = [&](int from, int to) {
      return static_cast<std::uint8_t>(
          std::lround(from + (to - from) * std::clamp(share, 0.0, 1.0)));
    };
    return {mix(r, other.r), mix(g, other.g), mix(b, other.b), mix(a, other.a)};
  }
};

struct Pen {
  Colour colour;
  float width = 1;
  bool dashed = false;
};

struct Stroke {
  Points points;
  Pen pen;
  std::vector<float> opacity;  ///< At each point, or empty.
};

struct Dots {
  Points points;
  Colour colour;
  float radius;
};

/// Short comets, which fade from head to tail.
struct Streaks {
  struct Streak {
    Point head;
    Point tail;
    float opacity;
  };
  std::vector<Streak> streaks;
  Pen pen;
};

/// Convex.
struct Polygon {
  Points points;
  Colour colour;
};

/// A disc shaded as a sphere lit from the upper left.
struct Ball {
  Point centre;
  float radius;
  Colour lit;
  Colour shaded;

  Point highlight() const { return centre - Point(0.3F, 0.35F) * radius; }
};

/// A grid of colours laid on a parallelogram, and cut to a convex outline.
struct Picture {
  Point origin;
  Point across;  ///< Spans the pixels of a row, edge to edge.
  Point along;   ///< Spans the rows.
  Points outline;
  Index columns;
  std::vector<Colour> pixels;
  bool smooth = true;

  Index rows() const { return std::ssize(pixels) / columns; }
};

enum class Type : std::uint8_t { small, body, strong, brand };
/// The size of the em.
inline float type_size(Type type) {
  return type == Type::small ? 12 : type == Type::brand ? 21 : 14;
}

struct Label {
  std::string text;
  Point at;
  Point anchor;  ///< The place within the text that lies at `at`, from (0, 0) to (1, 1).
  Colour colour;
  Type type = Type::small;
  bool upright = false;  ///< Turned to read upward.
};

using Mark = std::variant<Stroke, Dots, Streaks, Polygon, Ball, Picture, Label>;

/// What is shown while the pointer rests on a figure.
struct Readout {
  struct Line {
    std::string text;
    Colour swatch;
  };
  std::vector<Line> lines;
  std::vector<Mark> marks;
  /// A direction from the pointer in which the marks lie, and so the text should not.
  Point clear_of = Point::Zero();
};

struct Figure {
  /// What a gesture at a point does to the scenario.
  using Gesture = std::function<void(Json& scenario, Point point)>;
  struct Handle {
    std::string name;
    std::string label;
    Point at;
    Gesture move;
  };

  Point size;
  std::vector<Mark> marks;

  // These may refer to the scene, and last no longer than it.
  std::vector<Handle> handles;
  std::function<Readout(Point)> probe;
  Gesture click;  ///< One that sets the view's `at` moves the clock there.
  Gesture paint;  ///< Called along a drag, in place of `drag`.
  Gesture drag;   ///< Given how far the pointer moved.
  std::function<void(Json& scenario, Point about, double factor)> zoom;

  /// Of the long work behind the figure. Below 1, it shows as a bar and can be cancelled.
  double progress = 1;

  Box bounds() const { return {Point::Zero(), size}; }
  void add(Mark mark) { marks.push_back(std::move(mark)); }
};

}  // namespace saddle
