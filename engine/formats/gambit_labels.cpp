#include "engine/formats/gambit_labels.h"

#include <fmt/format.h>

#include <boost/algorithm/string/trim_all.hpp>
#include <boost/nowide/utf/convert.hpp>

#include "engine/base/text.h"
#include "engine/formula/names.h"

namespace saddle {
namespace {

/// U+00C0 to U+017F, without their accents.
constexpr std::string_view kUnaccented =
    "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYTsaaaaaaaceeeeiiiidnooooo/ouuuuyty"
    "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIiIiJjKkkLlLlLlL"
    "lLlNnNnNnnNnOoOoOoOoRrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs";

/// A Greek letter is spelt out, and what has no likeness in ASCII goes by its code point.
std::string in_ascii(char32_t character) {
  if (character <= ' ' || character == 0xA0) return " ";
  if (character < 0x7F) return {static_cast<char>(character)};
  if (character >= 0xC0 && character - 0xC0 < kUnaccented.size())
    return {kUnaccented[character - 0xC0]};
  if (std::u32string_view(U"‐‑–—−").contains(character)) return "-";
  if (std::u32string_view(U"‘’“”′").contains(character)) return "'";
  const std::string_view greek =
      other_spelling(boost::nowide::utf::convert_string<char>(&character, &character + 1));
  return greek.empty() ? fmt::format("U+{:04X}", static_cast<std::uint32_t>(character))
                       : std::string(greek);
}

}  // namespace

std::vector<std::string> gambit_labels(const std::vector<std::string>& names) {
  std::vector<std::string> labels;
  for (const std::string& name : names) {
    std::string plain;
    for (const char32_t character :
         boost::nowide::utf::convert_string<char32_t>(name.data(), name.data() + name.size()))
      plain += in_ascii(character);
    // It must still be short enough for this program to read.
    plain = boost::trim_all_copy(plain.substr(0, kMaxLabel - 4));
    if (plain.empty()) plain = std::to_string(labels.size() + 1);
    std::string label = plain;
    for (int number = 2; std::ranges::contains(labels, label); ++number)
      label = fmt::format("{} {}", plain, number);
    labels.push_back(label);
  }
  return labels;
}

}  // namespace saddle
