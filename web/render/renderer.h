#pragma once

#include <GLES3/gl3.h>

#include "web/render/mesh.h"

namespace saddle {

/// Draws marks with WebGL2. After the context is lost, make a new one.
class Renderer {
 public:
  Renderer();

  /// Draws at an offset on a screen of this size, within a box. All are in CSS pixels.
  void draw(const std::vector<Mark>& marks, Point offset, Box clip, Point screen,
            float pixel_ratio);

 private:
  struct Program {
    Program(const void* vertex_source, const void* fragment_source);

    GLuint id;
    GLint view;
    GLint pixel_ratio;
  };

  void upload(const Picture& picture) const;

  Program marks_;
  Program pictures_;
  GLuint layout_ = 0;
  GLuint vertices_ = 0;
  GLuint indices_ = 0;
  GLuint texture_ = 0;
  Mesh mesh_;
};

}  // namespace saddle
