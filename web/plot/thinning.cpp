#include "web/plot/thinning.h"

#include <algorithm>

namespace saddle {
namespace {

/// A curve that covers much the same range in one stretch as in the last is going to and fro.
bool oscillates(Interval last, Interval next) {
  return std::min(last.high, next.high) - std::max(last.low, next.low) > next.width() / 2;
}

float squared_distance_to_segment(Point point, Point from, Point to) {
  const Point span = to - from;
  const float along = (point - from).dot(span) / std::max(span.squaredNorm(), 1e-12F);
  return (from + std::clamp(along, 0.0F, 1.0F) * span - point).squaredNorm();
}

}  // namespace

void show_skipped(Series& series, const Axis& x, float width) {
  if (series.skipped.empty()) return;
  const double pixel = x.range.width() > 0 && !x.log ? x.range.width() / width : kInfinity;
  std::vector<Eigen::Vector2d> shown{series.points[0]};
  for (std::size_t i = 1; i < series.points.size(); ++i) {
    const Eigen::Vector2d& from = series.points[i - 1];
    const Eigen::Vector2d& to = series.points[i];
    const Interval range = series.skipped[i];
    const bool band = oscillates(series.skipped[i - 1], range);
    const int swings = band ? 1 + static_cast<int>((to.x() - from.x()) / pixel) : 1;
    for (int k = 0; k < swings; ++k) {
      const double at = std::lerp(from.x(), to.x(), (k + 0.5) / swings);
      if (band || range.low < std::min(from.y(), to.y())) shown.emplace_back(at, range.low);
      if (band || range.high > std::max(from.y(), to.y())) shown.emplace_back(at, range.high);
    }
    shown.push_back(to);
  }
  series.points = std::move(shown);
  series.skipped.clear();
}

void thin(std::vector<Eigen::Vector2d>& points, const Axis& x, float width) {
  if (static_cast<float>(points.size()) < 4 * width || !(x.range.width() > 0)) return;
  const double factor = x.log ? std::pow(x.range.high / x.range.low, 1.0 / width) : 1;
  const double stride = x.log ? 0 : x.range.width() / width;
  auto kept = points.begin() + 1;
  const auto last = points.end() - 1;
  for (auto next = kept; next < last;) {
    const double left = next->x();
    const double right = left * factor + stride;
    auto lowest = next;
    auto highest = next;
    const bool gap = std::isnan(next->y());
    for (++next;
         next < last && next->x() >= left && next->x() < right && std::isnan(next->y()) == gap;
         ++next) {
      if (next->y() < lowest->y()) lowest = next;
      if (next->y() > highest->y()) highest = next;
    }
    const Eigen::Vector2d later = *std::max(lowest, highest);
    *kept++ = *std::min(lowest, highest);
    if (lowest != highest) *kept++ = later;
  }
  points.erase(kept, last);
}

// Each segment grows while it passes near every point that it replaces, and has much the same
// shade.
void simplify(Stroke& stroke, float tolerance) {
  constexpr std::size_t most_replaced = 64;
  auto& [points, pen, opacity] = stroke;
  const auto serves = [&](std::size_t from, std::size_t to) {
    const auto is_near = [&](Point point) {
      return squared_distance_to_segment(point, points[from], points[to]) <= tolerance * tolerance;
    };
    return to - from <= most_replaced &&
           (opacity.empty() || std::abs(opacity[to] - opacity[from]) < 0.08F) &&
           std::all_of(&points[from + 1], &points[to], is_near);
  };
  std::size_t kept = 0;
  for (std::size_t from = 0, to = 1; from < points.size(); from = to++, ++kept) {
    while (to + 1 < points.size() && serves(from, to + 1)) ++to;
    points[kept] = points[from];
    if (!opacity.empty()) opacity[kept] = opacity[from];
  }
  points.resize(kept);
  opacity.resize(std::min(kept, opacity.size()));
}

}  // namespace saddle
