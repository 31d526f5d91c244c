#include "web/figures/shared/trail.h"

namespace saddle {

namespace {

/// For each row of the line, how much of it is in sight from there to its head, in pixels.
std::vector<double> lengths_to_head(const Table& line, const Projection& projection) {
  std::vector<double> lengths(line.rows());
  for (Index row = line.rows() - 1; row-- > 0;) {
    const Eigen::Vector2d point = projection.at(line, row).head<2>();
    const double length = (point - projection.at(line, row + 1).head<2>()).norm();
    const bool seen = projection.clip.contains(point.cast<float>()) && std::isfinite(length);
    lengths[row] =
        lengths[row + 1] + (seen ? std::min<double>(length, projection.clip.width()) : 0);
  }
  return lengths;
}

}  // namespace

void draw_trail(Figure& figure, const Trail& trail, const Projection& projection, Pen pen,
                Fading fading, double share) {
  figure.has_trails = true;
  Dots dots{{}, pen.colour.faded(0.35), 0.5F * pen.width};
  // `due` grows by 1 for each dot that is wanted.
  const auto add_dot = [&](const Table& table, Index row, double due_before, double due) {
    const Point point = projection.at(table, row).head<2>().cast<float>();
    if (std::floor(due) != std::floor(due_before) && projection.clip.contains(point))
      dots.points.push_back(point);
  };
  for (Index row = 0; row < trail.samples.rows(); ++row)
    add_dot(trail.samples, row, share * row, share * (row + 1));
  Index first = 0;
  if (share < 1) {
    const double per_pixel = share / 15;
    const std::vector<double> lengths = lengths_to_head(trail.line, projection);
    for (; first < trail.line.rows() && lengths[first] > share * lengths[0]; ++first)
      add_dot(trail.line, first, per_pixel * lengths[first], per_pixel * lengths[first + 1]);
  }
  if (!dots.points.empty()) figure.add(std::move(dots));
  Tracer tracer(figure, pen, projection.clip);
  for (Index row = trail.line.rows() - 1; row >= first; --row) {
    const Eigen::Vector3d seen = projection.at(trail.line, row);
    const Eigen::Vector2d point = seen.head<2>();
    tracer.to(point, fading.at(point) * static_cast<float>(0.8 + 0.2 * seen.z()));
  }
}

}  // namespace saddle
