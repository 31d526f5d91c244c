#include "web/plot/typeface.h"

#include <ranges>

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

#include <boost/nowide/utf/convert.hpp>

namespace saddle {
namespace {

bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

// clang-format off
constexpr unsigned char kRegular[] = {
#embed <build/fonts/Regular.ttf>
};
constexpr unsigned char kSemibold[] = {
#embed <build/fonts/Semibold.ttf>
};
// clang-format on

constexpr float kEmsPerLine = 1.326F;

stbtt_fontinfo open_font(bool strong) {
  stbtt_fontinfo font{};
  stbtt_InitFont(&font, font_file(strong).data(), 0);
  return font;
}

/// In lines. A character that the font lacks is drawn in another by whatever opens an SVG, and is
/// allowed a whole em.
float advance(const stbtt_fontinfo& font, char32_t character) {
  const int glyph = stbtt_FindGlyphIndex(&font, static_cast<int>(character));
  if (glyph == 0) return 1 / kEmsPerLine;
  int units = 0;
  stbtt_GetGlyphHMetrics(&font, glyph, &units, nullptr);
  return static_cast<float>(units) * stbtt_ScaleForPixelHeight(&font, 1);
}

}  // namespace

std::span<const unsigned char> font_file(bool strong) {
  return strong ? std::span<const unsigned char>(kSemibold) : kRegular;
}

float line_size(TextStyle type) { return std::round(kEmsPerLine * em_size(type)); }

float text_width(std::string_view text, TextStyle type) {
  static const std::array fonts{open_font(false), open_font(true)};
  const stbtt_fontinfo& font = fonts[type >= TextStyle::strong ? 1 : 0];
  float width = 0;
  for (const char32_t character :
       boost::nowide::utf::convert_string<char32_t>(text.data(), text.data() + text.size()))
    width += advance(font, character);
  return width * line_size(type);
}

std::string fitted(std::string text, float width, TextStyle type) {
  if (text_width(text, type) <= width) return text;
  while (!text.empty() && text_width(text, type) + em_size(type) > width) {
    while (text.size() > 1 && continues_character(text.back())) text.pop_back();
    text.pop_back();
  }
  return text + "…";
}

std::vector<std::string> wrapped(std::string_view text, float width, TextStyle type) {
  std::vector<std::string> lines;
  for (const auto piece : std::views::split(text, ' ')) {
    const std::string word(piece.begin(), piece.end());
    if (lines.empty() || text_width(lines.back() + " " + word, type) > width) lines.push_back(word);
    else lines.back() += " " + word;
  }
  return lines;
}

}  // namespace saddle
