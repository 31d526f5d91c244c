#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/base/types.h"

namespace saddle {

using Words = std::vector<std::string_view>;

/// The most characters in a title or a name.
inline constexpr std::size_t kMaxLabel = 200;

/// The start of UTF-8 text, up to so many characters.
std::string_view first_characters(std::string_view text, std::size_t count);
/// Text of at most so many characters, the last an ellipsis if it was longer.
std::string shortened(std::string_view text, std::size_t most);
/// Text in quotes for a message, cut short if it is long.
std::string in_quotes(std::string_view text);
/// With its first letter in upper case, if that is Latin.
std::string capitalised(std::string text);
/// "a", "a and b", "a, b and c". A long list is cut short.
std::string listed(const std::vector<std::string>& items);

/// A name with a number that counts from 1, such as `payoff.1` for index 0.
std::string numbered(std::string_view name, Index index);
std::string subscript(Index number);
std::string superscript(Index number);

}  // namespace saddle
