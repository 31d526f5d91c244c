#include "engine/formats/scanning.h"

#include <algorithm>
#include <cctype>
#include <ranges>

namespace saddle {

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

bool has_any(std::string_view text, std::string_view letters) {
  return text.find_first_of(letters) != kNowhere;
}

bool has_numeral(std::string_view text) { return std::ranges::any_of(text, is_numeral); }

bool is_among(std::string_view text, std::string_view words) {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  return std::ranges::any_of(std::views::split(words, ' '), [&](const auto& word) {
    return std::ranges::equal(text, word, {}, lower, lower);
  });
}

void replace_each(std::string& text, std::string_view from, std::string_view to) {
  std::size_t found = text.find(from);
  if (found == kNowhere) return;
  std::string replaced;
  std::size_t done = 0;
  for (; found != kNowhere; found = text.find(from, done)) {
    replaced.append(text, done, found - done).append(to);
    done = found + from.size();
  }
  text = std::move(replaced.append(text, done));
}

std::size_t closing_bracket(std::string_view text, std::size_t at) {
  for (int depth = 0; at < text.size(); ++at) {
    depth += nesting(text[at]);
    if (depth == 0) return at;
  }
  return kNowhere;
}

bool is_enclosed(std::string_view text, std::string_view brackets) {
  return text.size() >= 2 && brackets.contains(text[0]) &&
         closing_bracket(text, 0) == text.size() - 1;
}

std::string_view inside(std::string_view text) { return text.substr(1, text.size() - 2); }

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (const auto line : std::views::split(text, '\n')) lines.emplace_back(line);
  return lines;
}

std::vector<std::string_view> split_outside(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  std::size_t begin = 0;
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') quoted = !quoted;
    if (quoted) continue;
    depth = std::max(depth + nesting(text[at]), 0);
    if (depth > 0 || is_numeral(text[at]) || !separators.contains(text[at])) continue;
    pieces.push_back(trimmed(text.substr(begin, at - begin)));
    begin = at + 1;
  }
  pieces.push_back(trimmed(text.substr(begin)));
  return pieces;
}

std::vector<std::string_view> pieces_outside(std::string_view text, std::string_view separators) {
  auto pieces = split_outside(text, separators);
  std::erase(pieces, "");
  return pieces;
}

}  // namespace saddle
