#include "web/figures/shared/trail.h"

namespace saddle {

void draw_trail(Figure& figure, const Trail& trail, const Projection& projection, Pen pen,
                Fading fading) {
  Dots dots{{}, pen.colour.faded(0.35), 0.5F * pen.width};
  for (Index row = 0; row < trail.samples.rows(); ++row) {
    const Point point = projection.at(trail.samples, row).head<2>().cast<float>();
    if (projection.clip.contains(point)) dots.points.push_back(point);
  }
  if (!dots.points.empty()) figure.add(std::move(dots));
  Tracer tracer(figure, pen, projection.clip);
  for (Index row = trail.line.rows() - 1; row >= 0; --row) {
    const Eigen::Vector3d seen = projection.at(trail.line, row);
    const Eigen::Vector2d point = seen.head<2>();
    tracer.to(point, fading.at(point) * static_cast<float>(0.8 + 0.2 * seen.z()));
  }
}

}  // namespace saddle
