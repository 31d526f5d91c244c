#pragma once

#include "web/plot/figure.h"

namespace saddle {

/// A figure's marks, other than text, as triangles for shaders/marks.vert. Reusing one avoids
/// allocation.
class Mesh {
 public:
  struct Vertex {
    float x, y;
    float along, across, half_length, radius;
    Colour colour;
  };
  /// Triangles up to an index, all of one picture or all of none.
  struct Batch {
    std::size_t end;
    const Picture* picture;
  };

  /// `fringe` is the width of a device pixel, over which edges fade.
  void build(const std::vector<Mark>& marks, float fringe);

  std::span<const Vertex> vertices() const { return std::span(vertices_).first(vertex_count_); }
  std::span<const std::uint32_t> indices() const { return std::span(indices_).first(index_count_); }
  const std::vector<Batch>& batches() const { return batches_; }

  void operator()(const Stroke& stroke);
  void operator()(const Dots& dots);
  void operator()(const Streaks& streaks);
  void operator()(const Polygon& polygon);
  void operator()(const Band& band);
  void operator()(const Ball& ball);
  void operator()(const Picture& picture);
  void operator()(const Label& /*label*/) {}

 private:
  void reserve(std::size_t vertices, std::size_t triangles);
  void vertex(Point at, float along, float across, float half_length, float radius, Colour colour) {
    vertices_[vertex_count_++] = {at.x(), at.y(), along, across, half_length, radius, colour};
  }
  void solid(Point at, Colour colour) { vertex(at, 0, 0, 0, 1e3F, colour); }
  /// A triangle of vertices, counted back from the latest.
  void triangle(std::size_t a, std::size_t b, std::size_t c) {
    for (const std::size_t back : {a, b, c}) indices_[index_count_++] = vertex_count_ - 1 - back;
  }
  void quad() {
    triangle(3, 2, 1);
    triangle(2, 1, 0);
  }
  void fan(std::size_t corners);

  // The buffers only grow, and are written by index: this is the page's hottest loop.
  std::vector<Vertex> vertices_;
  std::vector<std::uint32_t> indices_;
  std::size_t vertex_count_ = 0;
  std::size_t index_count_ = 0;
  std::vector<Batch> batches_;
  float fringe_ = 1;
};

}  // namespace saddle
