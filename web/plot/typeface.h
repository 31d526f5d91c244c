#pragma once

#include <span>

#include "web/plot/marks.h"

namespace saddle {

/// The TrueType file of Source Sans 3, in its regular or its semibold weight.
std::span<const unsigned char> font_file(bool strong);
/// The height of a line, in whole pixels. The page scales the font to this.
float line_size(TextStyle type);

/// The size of the em at which the page sets a style, which is about `em_size`.
float set_size(TextStyle type);

/// Lengths are in ems.
struct Glyph {
  char32_t character;
  int index;  ///< In the font, where 0 stands for any character that it lacks.
  float advance;
};
/// Control characters become spaces, and what is no character at all becomes U+FFFD.
std::vector<Glyph> glyphs_of(std::string_view text, TextStyle type);
std::string text_of(std::span<const Glyph> glyphs);
/// As SVG's path data, with y upward and 1000 to the em.
std::string glyph_path(int index, TextStyle type);

/// Measured in the font, so the command lays out a figure exactly as the page does.
float text_width(std::string_view text, TextStyle type);
/// The text, cut with an ellipsis if it is wider than this.
std::string fitted(std::string text, float width, TextStyle type);
/// The text in lines of this width. It breaks at spaces, or else after signs, and within a name or
/// a number only if that is wider than a line.
std::vector<std::string> wrapped(std::string_view text, float width, TextStyle type);

}  // namespace saddle
