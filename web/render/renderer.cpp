#include "web/render/renderer.h"

#include <cstddef>

namespace saddle {
namespace {

// clang-format off
constexpr unsigned char kMarksVertex[] = {
#embed <shaders/marks.vert> suffix(, 0)
};
constexpr unsigned char kMarksFragment[] = {
#embed <shaders/marks.frag> suffix(, 0)
};
constexpr unsigned char kPictureFragment[] = {
#embed <shaders/picture.frag> suffix(, 0)
};
// clang-format on

/// GL takes offsets into its buffers as pointers.
const void* byte_offset(std::size_t offset) {
  return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace

Renderer::Program::Program(const void* vertex_source, const void* fragment_source)
    : id(glCreateProgram()) {
  for (const auto& [stage, source] :
       {std::pair{GL_VERTEX_SHADER, vertex_source}, {GL_FRAGMENT_SHADER, fragment_source}}) {
    const GLuint shader = glCreateShader(stage);
    const auto* text = static_cast<const char*>(source);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(id, shader);
  }
  glLinkProgram(id);
  view = glGetUniformLocation(id, "view");
  pixel_ratio = glGetUniformLocation(id, "pixel_ratio");
}

Renderer::Renderer()
    : marks_(kMarksVertex, kMarksFragment), pictures_(kMarksVertex, kPictureFragment) {
  glGenVertexArrays(1, &layout_);
  glGenBuffers(1, &vertices_);
  glGenBuffers(1, &indices_);
  glGenTextures(1, &texture_);
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
  using Vertex = Mesh::Vertex;
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), byte_offset(offsetof(Vertex, x)));
  glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                        byte_offset(offsetof(Vertex, along)));
  glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex),
                        byte_offset(offsetof(Vertex, colour)));
  for (const GLuint attribute : {0, 1, 2}) glEnableVertexAttribArray(attribute);
  glBindVertexArray(0);
}

void Renderer::upload(const Picture& picture) const {
  glBindTexture(GL_TEXTURE_2D, texture_);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, picture.columns, picture.rows(), 0, GL_RGBA,
               GL_UNSIGNED_BYTE, picture.pixels.data());
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    glTexParameteri(GL_TEXTURE_2D, filter, picture.smooth ? GL_LINEAR : GL_NEAREST);
  for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
}

void Renderer::draw(const std::vector<Mark>& marks, Point offset, Box clip, Point screen,
                    float pixel_ratio) {
  mesh_.build(marks, 1 / pixel_ratio);
  if (mesh_.indices().empty() || clip.size().minCoeff() <= 0) return;
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(mesh_.vertices().size_bytes()),
               mesh_.vertices().data(), GL_STREAM_DRAW);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(mesh_.indices().size_bytes()),
               mesh_.indices().data(), GL_STREAM_DRAW);
  const auto pixels = [&](float length) {
    return static_cast<GLint>(std::lround(length * pixel_ratio));
  };
  glScissor(pixels(clip.low.x()), pixels(screen.y() - clip.high.y()), pixels(clip.width()),
            pixels(clip.height()));

  std::size_t begin = 0;
  for (const auto& [end, picture] : mesh_.batches()) {
    const Program& program = picture != nullptr ? pictures_ : marks_;
    glUseProgram(program.id);
    glUniform4f(program.view, 2 / screen.x(), -2 / screen.y(), 2 * offset.x() / screen.x() - 1,
                1 - 2 * offset.y() / screen.y());
    if (picture != nullptr) upload(*picture);
    else glUniform1f(program.pixel_ratio, pixel_ratio);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(end - begin), GL_UNSIGNED_INT,
                   byte_offset(4 * begin));
    begin = end;
  }
}

}  // namespace saddle
