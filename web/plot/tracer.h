#pragma once

#include "web/plot/figure.h"

namespace saddle {

/// Builds strokes from a run of points. It drops points that would change nothing to the eye,
/// breaks at any that are not finite, and cuts at a box, so that neither back end has to clip.
class Tracer {
 public:
  Tracer(Figure& figure, Pen pen, Box clip) : figure_(figure), clip_(clip), stroke_{.pen = pen} {}
  ~Tracer() { lift(); }

  /// Whether the pen is within a pixel of a point already. Most of a long trail is.
  [[gnu::always_inline]] bool is_at(double x, double y) const {
    return (x - pen_x_) * (x - pen_x_) + (y - pen_y_) * (y - pen_y_) <= 1;
  }
  [[gnu::always_inline]] void to(const Eigen::Vector2d& point, float opacity = 1) {
    if (!is_at(point.x(), point.y())) move(point, opacity);
    else last_ = point;
  }
  void to(Point point, float opacity = 1) { to(Eigen::Vector2d(point.cast<double>()), opacity); }
  void lift();

 private:
  void move(const Eigen::Vector2d& point, float opacity);
  void push(const Eigen::Vector2d& point, float opacity);
  bool inside(const Eigen::Vector2d& point) const { return clip_.contains(point.cast<float>()); }
  void cross(const Eigen::Vector2d& from, const Eigen::Vector2d& to, float opacity);

  Figure& figure_;
  Box clip_;
  Stroke stroke_;
  std::optional<Eigen::Vector2d> last_;
  // Where the stroke ends, while the run of points is inside the box.
  double pen_x_ = kAbsent;
  double pen_y_ = kAbsent;
};

/// Draws a trail back from its head, fading with the length of line already drawn rather than with
/// age, so that a run which has come to rest keeps its whole path.
class Fading {
 public:
  /// After `span` pixels the trail is about halfway to its `faintest`.
  Fading(double span, double faintest) : span_(span), faintest_(faintest) {}

  /// The opacity at the next point.
  float at(const Eigen::Vector2d& point) {
    if (!point.allFinite() || (last_ && (point - *last_).squaredNorm() < 4)) return opacity_;
    // A step that leaves the figure counts for a limited length, since little of it is seen.
    if (last_) spans_ += std::min((point - *last_).norm() / span_, 0.1);
    last_ = point;
    return opacity_ = static_cast<float>(faintest_ + (1 - faintest_) / (1 + spans_ * spans_));
  }

 private:
  double span_;
  double faintest_;
  double spans_ = 0;
  float opacity_ = 1;
  std::optional<Eigen::Vector2d> last_;
};

}  // namespace saddle
