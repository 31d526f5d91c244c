#include "engine/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace saddle {
namespace {

std::string in_script(Index number, const std::array<std::string_view, 10>& digits) {
  std::string text = number < 0 ? "⁻" : "";
  for (const char digit : std::to_string(std::abs(number))) text += digits[digit - '0'];
  return text;
}

}  // namespace

std::string_view first_characters(std::string_view text, std::size_t count) {
  const auto begins_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  const auto end =
      std::ranges::find_if(text, [&](char byte) { return begins_character(byte) && count-- == 0; });
  return {text.begin(), end};
}

std::string shortened(std::string_view text, std::size_t most) {
  if (first_characters(text, most).size() == text.size()) return std::string(text);
  return fmt::format("{}…", first_characters(text, most - 1));
}

std::string in_quotes(std::string_view text) { return '"' + shortened(text, 48) + '"'; }

std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] += 'A' - 'a';
  return text;
}

std::string listed(const std::vector<std::string>& items) {
  if (items.size() > 5)
    return listed({items[0], items[1], items[2], fmt::format("{} more", items.size() - 3)});
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i)
    text += (i == 0 ? "" : i + 1 < items.size() ? ", " : " and ") + shortened(items[i], 48);
  return text;
}

std::string numbered(std::string_view name, Index index) {
  return fmt::format("{}.{}", name, index + 1);
}

std::string subscript(Index number) {
  return in_script(number, {"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"});
}

std::string superscript(Index number) {
  return in_script(number, {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"});
}

}  // namespace saddle
