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
  bool dense;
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
  stretch.dense = height > 4 && travelled > 2.5 * height;
  return stretch;
}

/// A lone stretch follows its neighbours, and so does the last, or the picture would be patchy.
void even_out(std::vector<Stretch>& stretches) {
  for (std::size_t i = 1; i < stretches.size(); ++i) {
    const bool finite = std::ranges::all_of(
        stretches[i].points, [](const auto& point) { return std::isfinite(point.y()); });
    if (finite && (i + 1 == stretches.size() || stretches[i - 1].dense == stretches[i + 1].dense))
      stretches[i].dense = stretches[i - 1].dense;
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
