#include "web/plot/typeface.h"

#include "engine/base/text.h"

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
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

/// In lines. A character that the font lacks is drawn in another by whatever opens an SVG, and is
/// allowed a whole em.
float advance(char32_t character, TextStyle type) {
  static const std::array fonts{open_font(false), open_font(true)};
  const stbtt_fontinfo& font = fonts[is_semibold(type) ? 1 : 0];
  const int glyph = stbtt_FindGlyphIndex(&font, static_cast<int>(character));
  if (glyph == 0) return 1 / kEmsPerLine;
  int units = 0;
  stbtt_GetGlyphHMetrics(&font, glyph, &units, nullptr);
  return static_cast<float>(units) * stbtt_ScaleForPixelHeight(&font, 1);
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

float text_width(std::string_view text, TextStyle type) {
  float width = 0;
  for (const char32_t character : recoded<char32_t>(text)) width += advance(character, type);
  return width * line_size(type);
}

std::string fitted(std::string text, float width, TextStyle type) {
  if (text_width(text, type) <= width) return text;
  std::u32string kept;
  float lines = 0;
  for (const char32_t character : recoded<char32_t, char>(text)) {
    lines += advance(character, type);
    if (lines * line_size(type) + em_size(type) > width) break;
    kept += character;
  }
  return recoded<char, char32_t>(kept) + "…";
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
