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

/// A share of a trail, taken evenly from all of it, so that no part looks unlike the rest. Of the
/// line it has stretches of about one turn, the first and the last among them.
class Excerpt {
 public:
  Excerpt(const Trail& trail, const Projection& projection, double most_length) {
    constexpr double sample_length = 10;
    if (most_length == kInfinity || trail.line.rows() == 0) return;
    lengths_ = lengths_to_head(trail.line, projection);
    whole_ = lengths_[0] + sample_length * static_cast<double>(trail.samples.rows());
    if (whole_ > most_length) share_ = most_length / whole_;
    const double kept = share_ * lengths_[0];
    const double count = std::max(std::round(kept / (2 * projection.clip.size().minCoeff())), 2.0);
    stretch_ = kept / count;
    period_ = (lengths_[0] - stretch_) / (count - 1);
  }

  /// The length of it all, in which each sample counts too. It is 0 if there is no limit.
  double whole() const { return whole_; }
  bool has_sample(Index row) const {
    return std::floor(share_ * row) != std::floor(share_ * (row + 1));
  }
  bool has_row(Index row) const {
    return share_ == 1 || period_ == 0 || std::fmod(lengths_[row], period_) <= stretch_ + 1e-6;
  }

 private:
  std::vector<double> lengths_;
  double whole_ = 0;
  double share_ = 1;
  double stretch_ = 0;
  double period_ = 0;
};

}  // namespace

void draw_trail(Figure& figure, const Trail& trail, const Projection& projection, Pen pen,
                Fading fading, double most_length) {
  const Excerpt excerpt(trail, projection, most_length);
  figure.longest_trail = std::max(figure.longest_trail, excerpt.whole());
  Dots dots{{}, pen.colour.faded(0.35), 0.5F * pen.width};
  for (Index row = 0; row < trail.samples.rows(); ++row) {
    const Point point = projection.at(trail.samples, row).head<2>().cast<float>();
    if (projection.clip.contains(point) && excerpt.has_sample(row)) dots.points.push_back(point);
  }
  if (!dots.points.empty()) figure.add(std::move(dots));
  Tracer tracer(figure, pen, projection.clip);
  for (Index row = trail.line.rows() - 1; row >= 0; --row) {
    const Eigen::Vector3d seen = projection.at(trail.line, row);
    const Eigen::Vector2d point = seen.head<2>();
    const float opacity = fading.at(point) * static_cast<float>(0.8 + 0.2 * seen.z());
    if (excerpt.has_row(row)) tracer.to(point, opacity);
    else tracer.lift();
  }
}

}  // namespace saddle
