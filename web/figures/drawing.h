#pragma once

#include "web/figures/scene.h"
#include "web/figures/text.h"

// The marks that many figures share.
namespace saddle {

/// Builds strokes from a run of points. It drops points too close to matter, breaks at any that are
/// not finite, and cuts at a box, so that neither back end has to clip.
class Tracer {
 public:
  Tracer(Figure& figure, Pen pen, Box clip) : figure_(figure), clip_(clip), stroke_{.pen = pen} {}
  ~Tracer() { lift(); }

  void to(const Eigen::Vector2d& point, float opacity = 1);
  void to(Point point, float opacity = 1) { to(Eigen::Vector2d(point.cast<double>()), opacity); }
  void lift();

 private:
  void push(const Eigen::Vector2d& point, float opacity);
  bool inside(const Eigen::Vector2d& point) const { return clip_.contains(point.cast<float>()); }
  void cross(const Eigen::Vector2d& from, const Eigen::Vector2d& to, float opacity);

  Figure& figure_;
  Box clip_;
  Stroke stroke_;
  std::optional<Eigen::Vector2d> last_;
};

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

struct LegendEntry {
  std::string label;
  Colour colour;
  Symbol symbol = Symbol::line;
};
using Legend = std::vector<LegendEntry>;

Legend run_legend(const Scene& scene);
/// Draws a legend along the top of an area, and takes that strip off it.
void draw_legend(Figure& figure, const Theme& theme, const Legend& legend, Box& area);
/// For a picture about as wide as it is high: the legend goes beside it, if there is room.
void draw_legend_beside(Figure& figure, const Theme& theme, const Legend& legend, Box& area);
/// Says, in the middle of the figure, why there is nothing to draw.
Figure message(const Scene& scene, Point size, std::string_view text);

/// Splits an area into so many cells, in the grid in which pictures of an aspect ratio are largest.
std::vector<Box> cells(Box area, Index count, float aspect = 1);

/// Draws a trail back from its head, fading with the length of line already drawn rather than with
/// age, so that a run which has come to rest keeps its whole path.
class Fading {
 public:
  /// After `span` pixels the trail is about halfway to its `faintest`.
  Fading(double span, double faintest) : span_(span), faintest_(faintest) {}

  /// The opacity at the next point.
  float at(const Eigen::Vector2d& point) {
    if (last_ && (point - *last_).squaredNorm() < 4) return opacity_;
    // A leap far off the figure draws little.
    if (last_) spans_ += std::min((point - *last_).norm() / span_, 0.1);
    last_ = point;
    return opacity_ = static_cast<float>(faintest_ + (1 - faintest_) / (1 + spans_ * spans_));
  }
  double spans() const { return spans_; }

 private:
  double span_;
  double faintest_;
  double spans_ = 0;
  float opacity_ = 1;
  std::optional<Eigen::Vector2d> last_;
};

/// An orthographic camera, turned about the z axis and tilted, as the view says.
class Camera {
 public:
  explicit Camera(const Scenario& scenario);

  /// Right, down, and toward the viewer.
  Eigen::Vector3f operator()(const Eigen::Vector3f& world) const { return axes_ * world; }
  const Eigen::Matrix3f& axes() const { return axes_; }
  /// The gesture that turns it.
  Figure::Gesture turning() const;

 private:
  double turn_;
  double tilt_;
  Eigen::Matrix3f axes_;
};

}  // namespace saddle
