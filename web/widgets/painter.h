#pragma once

#include <imgui.h>

#include <span>

#include "web/plot/drawing.h"

namespace saddle {

enum class Icon : std::uint8_t {
  none,
  play,
  pause,
  step,
  restart,
  undo,
  redo,
  close,
  check,
  open,
  folded,
  more,
  logo,
};

inline ImVec2 im(Point point) { return {point.x(), point.y()}; }
inline Point from_im(ImVec2 point) { return {point.x, point.y}; }
inline ImU32 im(Colour colour) { return IM_COL32(colour.r, colour.g, colour.b, colour.a); }

/// Text and shapes in the current ImGui window, sharp at any pixel ratio.
class Painter {
 public:
  /// Builds the font atlas, which the screen must then load.
  void load_fonts(float pixel_ratio);
  float pixel_ratio() const { return pixel_ratio_; }

  /// With a `wrap` width, the size of the text broken into lines.
  Point measure(std::string_view text, TextStyle type, float wrap = 0) const;
  void text(Label label, float wrap = 0) const;
  /// One line within a box, cut with an ellipsis if it is too long. `align` is 0 for left, 1 for
  /// right.
  void line(Box box, std::string text, TextStyle type, Colour colour, float align = 0) const;

  void fill(Box box, Colour colour, float rounding = 6) const;
  void outline(Box box, Colour colour, float rounding = 6, float width = 1) const;
  void disc(Point centre, float radius, Colour colour) const;
  void diamond(Point centre, float radius, Colour colour) const;
  void icon(Icon icon, Point centre, Colour colour) const;

 private:
  ImDrawList& list() const;

  std::array<ImFont*, 4> fonts_{};  // by TextStyle
  float pixel_ratio_ = 0;
};

}  // namespace saddle
