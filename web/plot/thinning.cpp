#include "web/plot/thinning.h"

#include <algorithm>

namespace saddle {
namespace {

/// A curve that covers much the same range in one stretch as in the last is going to and fro.
bool oscillates(Interval last, Interval next) {
  return std::min(last.high, next.high) - std::max(last.low, next.low) > next.width() / 2;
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

}  // namespace saddle
