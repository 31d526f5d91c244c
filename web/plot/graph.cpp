#include "web/plot/graph.h"

#include <algorithm>

#include "web/plot/tracer.h"

namespace saddle {
namespace {

using Pixels = std::span<const Eigen::Vector2d>;

/// The width of the stretches that are judged, in pixels.
constexpr double kStretch = 6;

/// The points of a curve within one stretch.
struct Stretch {
  Pixels points;
  Eigen::Vector2d top;
  Eigen::Vector2d bottom;
  double swings = 0;  ///< How many times the curve crosses its own height here, if that is seen.
  bool dense = false;
};

Stretch first_stretch(Pixels points) {
  Stretch stretch{{}, points[0], points[0]};
  const double end = (std::floor(points[0].x() / kStretch) + 1) * kStretch;
  double travelled = 0;
  std::size_t count = 1;
  for (; count < points.size() && points[count].x() < end; ++count) {
    const Eigen::Vector2d& point = points[count];
    travelled += std::abs(point.y() - points[count - 1].y());
    if (point.y() < stretch.top.y()) stretch.top = point;
    if (point.y() > stretch.bottom.y()) stretch.bottom = point;
  }
  const double height = stretch.bottom.y() - stretch.top.y();
  stretch.points = points.first(count);
  if (height > 4 && std::isfinite(travelled)) stretch.swings = travelled / height;
  return stretch;
}

bool is_finite(const Stretch& stretch) {
  return std::ranges::all_of(stretch.points,
                             [](const auto& point) { return std::isfinite(point.y()); });
}

/// An oscillation is judged as a whole, since one that changed from line to band and back would
/// seem to change itself. A slow beginning or end stays a line, as does a brief burst.
void mark_oscillations(std::span<Stretch> all) {
  const auto are_calm = [](const Stretch& a, const Stretch& b) {
    return std::max(a.swings, b.swings) < 1.25;
  };
  const auto has_cycle = [](const Stretch& one) { return one.swings >= 1.75; };
  for (auto from = all.begin(); from != all.end();) {
    from = std::find_if(from, all.end(), has_cycle);
    const auto end = std::adjacent_find(from, all.end(), are_calm);
    auto to = end;
    while (to != from && !has_cycle(to[-1])) --to;
    double excess = 0;
    for (const Stretch& one : std::span(from, to)) excess += one.swings - 2.5;
    for (Stretch& one : std::span(from, to))
      one.dense = excess > 0 && to - from > 3 && is_finite(one);
    from = end;
  }
}

/// A lone stretch follows its neighbours, and so do the first and the last, which are short.
void even_out(std::vector<Stretch>& stretches) {
  const auto last = std::ssize(stretches) - 1;
  for (std::ptrdiff_t i = 0; i <= last && last > 0; ++i) {
    const bool before = stretches[i > 0 ? i - 1 : 1].dense;
    if (is_finite(stretches[i]) && (i == last || before == stretches[i + 1].dense))
      stretches[i].dense = before;
  }
}

void draw_band(Figure& figure, std::span<const Stretch> stretches, Pen pen, Box clip) {
  Band band{.colour = pen.colour.faded(0.28)};
  const auto add = [&](const Eigen::Vector2d& top, const Eigen::Vector2d& bottom) {
    band.upper.emplace_back(top.cast<float>().cwiseMax(clip.low).cwiseMin(clip.high));
    band.lower.emplace_back(bottom.cast<float>().cwiseMax(clip.low).cwiseMin(clip.high));
  };
  const auto add_end = [&](double x, const Stretch& stretch) {
    add({x, stretch.top.y()}, {x, stretch.bottom.y()});
  };
  add_end(stretches.front().points.front().x(), stretches.front());
  for (const Stretch& stretch : stretches) add(stretch.top, stretch.bottom);
  add_end(stretches.back().points.back().x(), stretches.back());

  figure.add(band);
  pen.width = std::min(pen.width, 1.2F);
  for (const Points* edge : {&band.upper, &band.lower}) {
    Tracer tracer(figure, pen, clip.inset(0, 0.5F, 0, 0.5F));
    for (const Point& point : *edge) tracer.to(point);
  }
}

}  // namespace

void draw_graph(Figure& figure, Pixels points, Pen pen, Box clip) {
  std::vector<Stretch> stretches;
  for (; !points.empty(); points = points.subspan(stretches.back().points.size()))
    stretches.push_back(first_stretch(points));
  mark_oscillations(stretches);
  even_out(stretches);

  Tracer tracer(figure, pen, clip);
  for (auto from = stretches.begin(); from != stretches.end();) {
    const auto to = std::ranges::find(from, stretches.end(), !from->dense, &Stretch::dense);
    const Pixels run(from->points.data(), std::to_address(to[-1].points.end()));
    if (from->dense && to - from > 1) {
      tracer.to(run.front());
      tracer.lift();
      draw_band(figure, {from, to}, pen, clip);
      tracer.to(run.back());
    } else {
      for (const Eigen::Vector2d& point : run) tracer.to(point);
    }
    from = to;
  }
}

}  // namespace saddle
