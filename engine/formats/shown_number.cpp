#include "engine/formats/shown_number.h"

#include <format>

#include "engine/formats/scanning.h"
#include "engine/formula/cells.h"

namespace saddle {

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
  const std::size_t slash = std::min(text.find('/'), text.size());
  const bool valid = is_decimal(text.substr(0, slash)) &&
                     (slash == text.size() || (!percent && is_decimal(text.substr(slash + 1))));
  if (!valid) return std::nullopt;
  // np.savetxt writes a double to 19 digits, the last of which mean nothing.
  if (const double value = std::strtod(text.c_str(), nullptr);
      text.size() > 20 && !percent && std::format("{:.18e}", value) == text)
    return value;
  return cell_value(percent ? text + (has_any(text, "eE") ? "/100" : "e-2") : text);
}

}  // namespace saddle
