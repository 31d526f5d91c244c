#include "web/render/mesh.h"

#include <Eigen/LU>

#include "web/plot/drawing.h"

namespace saddle {
namespace {

/// Half a dash's length. With its round ends a dash covers about 4.5 of the shader's period of 8.
constexpr float kHalfDash = 1.6F;

Point normal_of(Point direction) { return {-direction.y(), direction.x()}; }

}  // namespace

void Mesh::build(const std::vector<Mark>& marks, float fringe) {
  fringe_ = fringe;
  vertex_count_ = index_count_ = 0;
  batches_.clear();
  for (const Mark& mark : marks) std::visit(*this, mark);
  batches_.push_back({index_count_, nullptr});
}

void Mesh::reserve(std::size_t vertices, std::size_t triangles) {
  if (vertex_count_ + vertices > vertices_.size()) vertices_.resize(2 * (vertex_count_ + vertices));
  if (index_count_ + 3 * triangles > indices_.size())
    indices_.resize(2 * (index_count_ + 3 * triangles));
}

void Mesh::fan(std::size_t corners) {
  for (std::size_t k = 2; k < corners; ++k) triangle(0, k - 1, k);
}

// One strip with mitred joins, so that a translucent line never overlaps itself at them.
void Mesh::operator()(const Stroke& stroke) {
  const Points& points = stroke.points;
  const float radius = stroke.pen.width / 2;
  const float reach = radius + fringe_;
  const float dash = stroke.pen.dashed ? -kHalfDash : 0;
  reserve(4 * points.size(), 4 * points.size());
  float travelled = 2;
  Point incoming = Point::Zero();
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Point segment = i + 1 < points.size() ? Point(points[i + 1] - points[i]) : Point::Zero();
    const float length = segment.norm();
    const Point outgoing = length > 1e-3F ? Point(segment / length) : incoming;
    if (i == 0) incoming = outgoing;
    const Colour colour =
        stroke.opacity.empty() ? stroke.pen.colour : stroke.pen.colour.faded(stroke.opacity[i]);
    const auto rung = [&](Point offset, bool joined) {
      for (const float side : {-reach, reach})
        vertex(points[i] + side * offset, dash < 0 ? travelled : 0, side, dash, radius, colour);
      if (joined) quad();
    };
    // A mitre at a sharp turn would be a spike, so there the strip ends and begins again.
    const float straightness = incoming.dot(outgoing);
    if (straightness > -0.55F) {
      rung(normal_of(incoming + outgoing) / (1 + straightness), i > 0);
    } else {
      rung(normal_of(incoming), true);
      rung(normal_of(outgoing), false);
    }
    travelled += length;
    incoming = outgoing;
  }
}

void Mesh::operator()(const Dots& dots) {
  const float reach = dots.radius + fringe_;
  reserve(4 * dots.points.size(), 2 * dots.points.size());
  for (const Point& point : dots.points) {
    for (const float y : {-reach, reach}) {
      for (const float x : {-reach, reach})
        vertex(point + Point(x, y), x, y, 0, dots.radius, dots.colour);
    }
    quad();
  }
}

// One triangle for each comet: wide at the head, and gone at the tail.
void Mesh::operator()(const Streaks& streaks) {
  const float radius = streaks.pen.width / 2;
  const float reach = 1.5F * (radius + fringe_ / 2);
  reserve(3 * streaks.streaks.size(), streaks.streaks.size());
  Colour colour = streaks.pen.colour;
  for (const auto& [head, tail, opacity] : streaks.streaks) {
    const Point motion = head - tail + Point(1e-3F, 0);
    const Point forward = motion * (reach / motion.norm());
    colour.a = static_cast<std::uint8_t>(static_cast<float>(streaks.pen.colour.a) * opacity);
    vertex(head + forward + normal_of(forward), 0, reach, 0, radius, colour);
    vertex(head + forward - normal_of(forward), 0, -reach, 0, radius, colour);
    colour.a = 0;
    vertex(tail - forward, 0, 0, 0, radius, colour);
    triangle(2, 1, 0);
  }
}

// A hairline round an opaque polygon smooths its edge.
void Mesh::operator()(const Polygon& polygon) {
  reserve(polygon.points.size(), polygon.points.size());
  for (const Point& point : polygon.points) solid(point, polygon.colour);
  fan(polygon.points.size());
  if (polygon.colour.a == 255)
    (*this)(Stroke{closed(polygon.points), {polygon.colour, 0.8F * fringe_}});
}

void Mesh::operator()(const Band& band) {
  reserve(2 * band.upper.size(), 2 * band.upper.size());
  for (std::size_t i = 0; i < band.upper.size(); ++i) {
    solid(band.upper[i], band.colour);
    solid(band.lower[i], band.colour);
    if (i > 0) quad();
  }
}

void Mesh::operator()(const Ball& ball) {
  const Points rim = closed(circle(ball.centre, ball.radius));
  reserve(rim.size() + 1, rim.size());
  for (const Point& point : rim) solid(point, ball.shaded);
  solid(ball.highlight(), ball.lit);
  fan(rim.size() + 1);
}

void Mesh::operator()(const Picture& picture) {
  batches_.push_back({index_count_, nullptr});
  Eigen::Matrix2f frame;
  frame << picture.across, picture.along;
  reserve(picture.outline.size(), picture.outline.size());
  for (const Point& point : picture.outline) {
    const Point texel = frame.inverse() * (point - picture.origin);
    vertex(point, texel.x(), texel.y(), 0, 0, Colour::hex(0xffffff));
  }
  fan(picture.outline.size());
  batches_.push_back({index_count_, &picture});
}

}  // namespace saddle
