#include "web/plot/typeface.h"

#include "engine/base/text.h"

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <fmt/format.h>
#include <stb_truetype.h>

#include <boost/nowide/utf/convert.hpp>

namespace saddle {
namespace {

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

const stbtt_fontinfo& font_of(TextStyle type) {
  static const std::array fonts{open_font(false), open_font(true)};
  return fonts[is_semibold(type) ? 1 : 0];
}

/// A character that the font lacks is drawn in another by whatever opens an SVG, and is allowed a
/// whole em.
Glyph glyph_of(char32_t character, TextStyle type) {
  const stbtt_fontinfo& font = font_of(type);
  const int index = stbtt_FindGlyphIndex(&font, static_cast<int>(character));
  if (index == 0) return {character, 0, 1};
  int units = 0;
  stbtt_GetGlyphHMetrics(&font, index, &units, nullptr);
  return {character, index, static_cast<float>(units) * stbtt_ScaleForMappingEmToPixels(&font, 1)};
}

template <class To, class From>
std::basic_string<To> recoded(std::basic_string_view<From> text) {
  return boost::nowide::utf::convert_string<To>(text.data(), text.data() + text.size());
}

// Where a line may end, from best to worst: the length of the first piece of a text. No piece is
// looked for further than a line could reach.
constexpr std::size_t kLongestLine = 300;

std::size_t word_length(std::string_view text) {
  return std::min(text.substr(0, kLongestLine).find_first_of(" \n"), kLongestLine) + 1;
}

/// Up to a sign of arithmetic, unless that is in an exponent such as 1e-3.
std::size_t term_length(std::string_view text) {
  const std::size_t word = std::min(word_length(text), text.size());
  for (std::size_t at = 1; at + 1 < word; ++at) {
    if (std::string_view("+-*/,;").contains(text[at]) &&
        !std::string_view("eE(^").contains(text[at - 1]))
      return at + 1;
  }
  return word;
}

std::size_t character_length(std::string_view text) { return first_characters(text, 1).size(); }

}  // namespace

std::span<const unsigned char> font_file(bool strong) {
  return strong ? std::span<const unsigned char>(kSemibold) : kRegular;
}

float line_size(TextStyle type) { return std::round(kEmsPerLine * em_size(type)); }

float set_size(TextStyle type) { return line_size(type) / kEmsPerLine; }

std::vector<Glyph> glyphs_of(std::string_view text, TextStyle type) {
  std::vector<Glyph> glyphs;
  glyphs.reserve(text.size());
  for (const char32_t character : recoded<char32_t>(text)) {
    const bool is_none = character == 0xFFFE || character == 0xFFFF;
    glyphs.push_back(glyph_of(character < ' ' ? U' ' : is_none ? U'\uFFFD' : character, type));
  }
  return glyphs;
}

std::string text_of(std::span<const Glyph> glyphs) {
  std::u32string characters;
  for (const Glyph& glyph : glyphs) characters += glyph.character;
  return recoded<char, char32_t>(characters);
}

std::string glyph_path(int index, TextStyle type) {
  const stbtt_fontinfo& font = font_of(type);
  const float scale = stbtt_ScaleForMappingEmToPixels(&font, 1000);
  const auto pair = [scale](float x, float y) {
    return fmt::format("{:.0f} {:.0f}", scale * x, scale * y);
  };
  stbtt_vertex* vertices = nullptr;
  const int count = stbtt_GetGlyphShape(&font, index, &vertices);
  std::string path;
  for (const stbtt_vertex& to : std::span(vertices, count)) {
    path += to.type == STBTT_vmove   ? "M"
            : to.type == STBTT_vline ? "L"
                                     : "Q" + pair(to.cx, to.cy) + " ";
    path += pair(to.x, to.y);
  }
  stbtt_FreeShape(&font, vertices);
  return path;
}

float text_width(std::string_view text, TextStyle type) {
  float ems = 0;
  for (const Glyph& glyph : glyphs_of(text, type)) ems += glyph.advance;
  return ems * set_size(type);
}

std::string fitted(std::string text, float width, TextStyle type) {
  if (text_width(text, type) <= width) return text;
  const std::vector<Glyph> glyphs = glyphs_of(text, type);
  std::size_t kept = 0;
  for (float ems = 0; kept < glyphs.size() &&
                      (ems += glyphs[kept].advance) * set_size(type) + em_size(type) <= width;)
    ++kept;
  return text_of(std::span(glyphs).first(kept)) + "…";
}

std::vector<std::string> wrapped(std::string_view text, float width, TextStyle type) {
  std::vector<std::string> lines{""};
  float used = 0;
  const auto break_line = [&] {
    lines.emplace_back();
    used = 0;
  };
  while (!text.empty()) {
    std::string_view piece;
    float needed = kInfinity;
    for (const auto length : {word_length, term_length, character_length}) {
      if (needed <= width) break;
      piece = text.substr(0, length(text));
      needed = text_width(piece.substr(0, piece.find_last_not_of(" \n") + 1), type);
    }
    if (used > 0 && used + needed > width) break_line();
    lines.back() += piece;
    used += text_width(piece, type);
    text.remove_prefix(piece.size());
    if (piece.ends_with('\n')) break_line();
  }
  for (std::string& line : lines) line.erase(line.find_last_not_of(" \n") + 1);
  return lines;
}

}  // namespace saddle
