#pragma once

#include <string>
#include <variant>

#include "web/plot/colour.h"
#include "web/plot/geometry.h"

// What a figure is made of. WebGL and SVG both draw each mark as it stands.
namespace saddle {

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

/// The region between two curves from left to right, with equally many points.
struct Band {
  Points upper;
  Points lower;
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

enum class TextStyle : std::uint8_t { small, body, strong, brand };
/// The size of the em.
inline float em_size(TextStyle type) {
  return type == TextStyle::small ? 12 : type == TextStyle::brand ? 21 : 14;
}
inline bool is_semibold(TextStyle type) { return type >= TextStyle::strong; }

struct Label {
  std::string text;
  Point at;
  Point anchor;  ///< The place within the text that lies at `at`, from (0, 0) to (1, 1).
  Colour colour;
  TextStyle type = TextStyle::small;
  bool upright = false;  ///< Turned to read upward.
};

using Mark = std::variant<Stroke, Dots, Streaks, Polygon, Band, Ball, Picture, Label>;

}  // namespace saddle
