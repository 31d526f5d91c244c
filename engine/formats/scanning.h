#pragma once

#include <string>
#include <string_view>
#include <vector>

// Finding one's way in text that has brackets and quotes.
namespace saddle {

inline constexpr std::size_t kNowhere = std::string_view::npos;

inline bool is_numeral(char letter) { return letter >= '0' && letter <= '9'; }
inline bool is_latin(char letter) { return (letter | 32) >= 'a' && (letter | 32) <= 'z'; }
inline bool is_blank(char letter) { return letter == ' ' || letter == '\t' || letter == '\n'; }
/// 1 for an opening bracket of any shape, −1 for a closing one, and otherwise 0.
inline int nesting(char letter) {
  if (letter == '(' || letter == '[' || letter == '{') return 1;
  return letter == ')' || letter == ']' || letter == '}' ? -1 : 0;
}

std::string_view trimmed(std::string_view text);
bool has_any(std::string_view text, std::string_view letters);
bool has_numeral(std::string_view text);
/// Whether the text is one of the words, which spaces set apart. Case does not count.
bool is_among(std::string_view text, std::string_view words);
void replace_each(std::string& text, std::string_view from, std::string_view to);

/// Where the bracket that opens at `at` closes, or kNowhere.
std::size_t closing_bracket(std::string_view text, std::size_t at);
/// Whether the text starts with one of these brackets, which closes at its end.
bool is_enclosed(std::string_view text, std::string_view brackets);
/// The text without its first and last letters.
std::string_view inside(std::string_view text);

std::vector<std::string_view> lines_of(std::string_view text);
/// The pieces, trimmed, between those separators that are outside all brackets and quotes.
std::vector<std::string_view> split_outside(std::string_view text, std::string_view separators);
/// The same without the empty pieces.
std::vector<std::string_view> pieces_outside(std::string_view text, std::string_view separators);

}  // namespace saddle
