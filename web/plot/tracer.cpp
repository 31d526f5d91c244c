#include "web/plot/tracer.h"

namespace saddle {

namespace {

/// Whether b lies on the way from a to c, within a twentieth of a pixel, and that way is short
/// enough for the opacity to be interpolated along it.
bool is_on_the_way(const Point& a, const Point& b, const Point& c) {
  const Point first = b - a;
  const Point second = c - b;
  const float squared_length = (c - a).squaredNorm();
  const float area = first.x() * second.y() - first.y() * second.x();
  return squared_length < 64 && first.dot(second) > 0 && 400 * area * area < squared_length;
}

}  // namespace

void Tracer::move(const Eigen::Vector2d& point, float opacity) {
  if (!std::isfinite(point.squaredNorm())) return lift();
  pen_x_ = kAbsent;
  if (inside(point) && (!last_ || inside(*last_))) {
    push(point, opacity);
    pen_x_ = point.x();
    pen_y_ = point.y();
  } else if (last_) {
    cross(*last_, point, opacity);
  }
  last_ = point;
}

// Liang–Barsky: the part of the segment within the box is from `enter` to `leave`.
void Tracer::cross(const Eigen::Vector2d& from, const Eigen::Vector2d& to, float opacity) {
  const Eigen::Array2d span = (to - from).array();
  const Eigen::Array2d at_low = (clip_.low.cast<double>() - from).array() / span;
  const Eigen::Array2d at_high = (clip_.high.cast<double>() - from).array() / span;
  const double enter = std::max(0.0, at_low.min(at_high).maxCoeff());
  const double leave = std::min(1.0, at_low.max(at_high).minCoeff());
  if (!(enter <= leave)) return;
  if (stroke_.points.empty()) push(from + enter * span.matrix(), opacity);
  push(from + leave * span.matrix(), opacity);
  last_.reset();
  if (leave < 1) lift();
}

void Tracer::push(const Eigen::Vector2d& point, float opacity) {
  const Point next = point.cast<float>().cwiseMax(clip_.low).cwiseMin(clip_.high);
  Points& points = stroke_.points;
  if (points.size() > 1 && is_on_the_way(points.end()[-2], points.back(), next)) {
    points.back() = next;
    stroke_.opacity.back() = opacity;
    return;
  }
  points.push_back(next);
  stroke_.opacity.push_back(opacity);
}

void Tracer::lift() {
  if (last_ && !stroke_.points.empty() && inside(*last_)) push(*last_, stroke_.opacity.back());
  Stroke finished = std::exchange(stroke_, {.pen = stroke_.pen});
  if (finished.points.size() > 1) figure_.add(std::move(finished));
  last_.reset();
  pen_x_ = kAbsent;
}

}  // namespace saddle
