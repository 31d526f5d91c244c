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

void upload(GLuint texture, const void* pixels, Index width, Index height, bool smooth) {
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    glTexParameteri(GL_TEXTURE_2D, filter, smooth ? GL_LINEAR : GL_NEAREST);
  for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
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

Renderer::Buffers::Buffers(int floats) {
  glGenVertexArrays(1, &layout);
  glGenBuffers(2, ids.data());
  glBindVertexArray(layout);
  glBindBuffer(GL_ARRAY_BUFFER, ids[0]);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, ids[1]);
  const int colour = 4 * (2 + floats);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, colour + 4, byte_offset(0));
  glVertexAttribPointer(1, floats, GL_FLOAT, GL_FALSE, colour + 4, byte_offset(8));
  glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, colour + 4, byte_offset(colour));
  for (const GLuint attribute : {0, 1, 2}) glEnableVertexAttribArray(attribute);
}

void Renderer::Buffers::load(std::span<const std::byte> vertices,
                             std::span<const std::uint32_t> indices) const {
  glBindVertexArray(layout);
  glBindBuffer(GL_ARRAY_BUFFER, ids[0]);
  glBufferData(GL_ARRAY_BUFFER, std::ssize(vertices), vertices.data(), GL_STREAM_DRAW);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, 4 * std::ssize(indices), indices.data(), GL_STREAM_DRAW);
}

Renderer::Renderer()
    : shapes_(kMarksVertex, kMarksFragment), pictures_(kMarksVertex, kPictureFragment) {
  glGenTextures(1, &picture_);
  glGenTextures(1, &atlas_);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

void Renderer::set_atlas(const void* pixels, int width, int height) const {
  upload(atlas_, pixels, width, height, true);
}

void Renderer::clear(Point screen, float pixel_ratio, Colour colour) {
  screen_ = screen;
  pixel_ratio_ = pixel_ratio;
  const Eigen::Vector2i pixels = (screen * pixel_ratio).cast<int>();
  glViewport(0, 0, pixels.x(), pixels.y());
  glDisable(GL_SCISSOR_TEST);
  const Eigen::Vector3f light = Eigen::Vector3f(colour.r, colour.g, colour.b) / 255;
  glClearColor(light[0], light[1], light[2], 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_SCISSOR_TEST);
}

bool Renderer::clip_to(Box clip) const {
  if (clip.size().minCoeff() <= 0) return false;
  const auto pixels = [&](float length) {
    return static_cast<GLint>(std::lround(length * pixel_ratio_));
  };
  glScissor(pixels(clip.low.x()), pixels(screen_.y() - clip.high.y()), pixels(clip.width()),
            pixels(clip.height()));
  return true;
}

void Renderer::draw(const Program& program, Point offset, std::size_t begin,
                    std::size_t end) const {
  if (begin == end) return;
  const Point scale(2 / screen_.x(), -2 / screen_.y());
  glUseProgram(program.id);
  glUniform4f(program.view, scale.x(), scale.y(), offset.x() * scale.x() - 1,
              offset.y() * scale.y() + 1);
  if (program.pixel_ratio >= 0) glUniform1f(program.pixel_ratio, pixel_ratio_);
  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(end - begin), GL_UNSIGNED_INT,
                 byte_offset(4 * begin));
}

void Renderer::draw_marks(const std::vector<Mark>& marks, Point offset, Box clip) {
  if (!clip_to(clip)) return;
  mesh_.build(marks, 1 / pixel_ratio_);
  marks_.load(std::as_bytes(mesh_.vertices()), mesh_.indices());
  std::size_t begin = 0;
  for (const auto& [end, picture] : mesh_.batches()) {
    if (picture != nullptr)
      upload(picture_, picture->pixels.data(), picture->columns, picture->rows(), picture->smooth);
    draw(picture != nullptr ? pictures_ : shapes_, offset, std::exchange(begin, end), end);
  }
}

void Renderer::draw_controls(std::size_t begin, std::size_t end, Box clip) const {
  if (!clip_to(clip)) return;
  glBindVertexArray(controls_.layout);
  glBindTexture(GL_TEXTURE_2D, atlas_);
  draw(pictures_, Point::Zero(), begin, end);
}

}  // namespace saddle
