#include "engine/formats/shown_number.h"

#include <fmt/format.h>

#include "engine/formats/scanning.h"
#include "engine/formula/cells.h"

namespace saddle {

// Converting is most of the time that a large matrix takes, so it is done once.
std::optional<double> decimal_value(const std::string& text) {
  const auto fits = [](char letter) {
    return is_numeral(letter) || letter == '.' || letter == '-' || letter == '+' ||
           (letter | 32) == 'e';
  };
  if (text.empty() || !std::ranges::all_of(text, fits)) return std::nullopt;
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  return *end == '\0' && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

bool groups_thousands(std::string_view text, char mark) {
  const std::size_t first = text.find_first_of("0123456789");
  std::size_t at = text.find(mark);
  if (at == kNowhere || first > at || at - first > 3 || text[first] == '0') return false;
  for (; at < text.size() && text[at] == mark; at += 4) {
    if (std::min(text.find_first_not_of("0123456789", at + 1), text.size()) != at + 4) return false;
  }
  return text.find(mark, at) == kNowhere;
}

bool shows_decimal_mark(std::string_view text, char mark) {
  const std::size_t last = text.find_last_of(",.");
  const bool both = text.contains(',') && text.contains('.');
  return last != kNowhere &&
         (text[last] == mark ? both || !groups_thousands(text, mark)
                             : !both && std::ranges::count(text, text[last]) > 1);
}

std::optional<Json> shown_number(std::string text, std::optional<CommaUse> comma) {
  if (text.starts_with("- ")) text.erase(1, 1);
  replace_each(text, " /", "/");
  replace_each(text, "/ ", "/");
  if (groups_thousands(text, ' ')) std::erase(text, ' ');
  const bool decimal_comma = shows_decimal_mark(text, ',') ||
                             (comma == CommaUse::decimal && !shows_decimal_mark(text, '.'));
  const char grouping = decimal_comma ? '.' : ',';
  if (text.contains(grouping) && !groups_thousands(text, grouping)) return std::nullopt;
  std::erase(text, grouping);
  std::ranges::replace(text, ',', '.');

  const bool percent = text.ends_with('%');
  if (percent) text = std::string(trimmed(std::string_view(text).substr(0, text.size() - 1)));
  if (const std::size_t slash = text.find('/'); slash != kNowhere) {
    const bool valid =
        !percent && is_decimal(text.substr(0, slash)) && is_decimal(text.substr(slash + 1));
    return valid ? std::optional<Json>(std::in_place, text) : std::nullopt;
  }
  const auto value = decimal_value(text);
  if (!value) return std::nullopt;
  if (percent) return cell_value(text + (has_any(text, "eE") ? "/100" : "e-2"));
  // np.savetxt writes a double to 19 digits, the last of which mean nothing.
  if (text.size() > 20 && fmt::format("{:.18e}", *value) == text) return *value;
  return cell_value(text);
}

}  // namespace saddle
