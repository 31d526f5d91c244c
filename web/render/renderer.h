#pragma once

#include <GLES3/gl3.h>

#include "web/render/mesh.h"

namespace saddle {

/// Draws marks, and the controls' triangles, with WebGL2. Lengths are in CSS pixels. After the
/// context is lost, make a new one.
class Renderer {
 public:
  Renderer();

  /// The texture of the controls' triangles.
  void set_atlas(const void* pixels, int width, int height) const;
  /// Starts a frame.
  void clear(Point screen, float pixel_ratio, Colour colour);
  void draw_marks(const std::vector<Mark>& marks, Point offset, Box clip);
  /// Each vertex is a point, a place in the atlas and a colour.
  void load_controls(std::span<const std::byte> vertices, std::span<const std::uint32_t> indices) {
    controls_.load(vertices, indices);
  }
  /// Draws those loaded from one index up to another.
  void draw_controls(std::size_t begin, std::size_t end, Box clip) const;

 private:
  struct Program {
    Program(const void* vertex_source, const void* fragment_source);

    GLuint id;
    GLint view;
    GLint pixel_ratio;
  };
  /// Triangles whose vertices are a point, so many more floats, and a colour.
  struct Buffers {
    explicit Buffers(int floats);
    void load(std::span<const std::byte> vertices, std::span<const std::uint32_t> indices) const;

    GLuint layout = 0;
    std::array<GLuint, 2> ids{};
  };

  /// Returns false if nothing is left of the box.
  bool clip_to(Box clip) const;
  void draw(const Program& program, Point offset, std::size_t begin, std::size_t end) const;

  Program shapes_;
  Program pictures_;
  Buffers marks_{4};
  Buffers controls_{2};
  GLuint picture_ = 0;
  GLuint atlas_ = 0;
  Mesh mesh_;
  Point screen_ = Point::Ones();
  float pixel_ratio_ = 1;
};

}  // namespace saddle
