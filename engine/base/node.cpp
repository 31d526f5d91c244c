#include "engine/base/node.h"

#include <fmt/format.h>

#include <numeric>

namespace saddle {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t best =
          std::min({row[j] + 1, row[j + 1] + 1, diagonal + (letter == b[j] ? 0 : 1)});
      diagonal = std::exchange(row[j + 1], best);
    }
  }
  return row.back();
}

std::string_view nearest_word(std::string_view word, const Words& words) {
  return std::ranges::min(
      words, {}, [&](std::string_view known) { return edit_distance(word.substr(0, 64), known); });
}

std::string joined(const Words& words) {
  std::string text;
  for (const std::string_view word : words)
    text += fmt::format("{}{}", text.empty() ? "" : ", ", word);
  return text;
}

}  // namespace

void Node::expect_object() const {
  if (!value_->is_object()) refuse("an object, { … }, is expected here");
}

void Node::expect_keys(const Words& keys) const {
  expect_object();
  for (const auto& [key, value] : value_->items()) {
    if (std::ranges::contains(keys, key)) continue;
    refuse(fmt::format("the key {} is not known here; the nearest is \"{}\"", in_quotes(key),
                       nearest_word(key, keys)));
  }
}

std::string Node::child_place(std::string_view key) const {
  return fmt::format("{}{}{}", place_, place_.empty() ? "" : ".", key);
}

Node Node::operator[](std::string_view key) const {
  expect_object();
  if (!has(key)) refuse(fmt::format("the key \"{}\" is missing", key));
  return {(*value_)[key], child_place(key)};
}

Node Node::object_at(std::string_view key) const {
  static const Json empty = Json::object();
  return has(key) ? (*this)[key] : Node(empty, child_place(key));
}

Index Node::expect_list(Index least, Index most, std::string_view things) const {
  const Index length = std::ssize(*value_);
  if (value_->is_array() && length >= least && length <= most) return length;
  const std::string count =
      least == most ? std::to_string(most) : fmt::format("{} to {}", least, most);
  refuse(fmt::format("a list of {} {} is expected here{}", count, things,
                     value_->is_array() ? fmt::format(", but it has {}", length) : ""));
}

Node Node::at(Index index) const {
  return {(*value_)[index], fmt::format("{}[{}]", place_, index)};
}

double Node::number() const {
  if (!value_->is_number()) refuse("a number is expected here");
  return *value_;
}

const std::string& Node::text(std::size_t most) const {
  if (!value_->is_string()) refuse("text in quotes is expected here");
  const auto& text = value_->get_ref<const std::string&>();
  if (first_characters(text, most).size() < text.size())
    refuse(fmt::format("the text is longer than {} characters", most));
  return text;
}

int Node::one_of(const Words& words) const {
  const std::string& word = text(1000);
  const auto found = std::ranges::find(words, word);
  if (found == words.end())
    refuse(fmt::format("{} is none of: {}", in_quotes(word), joined(words)));
  return static_cast<int>(found - words.begin());
}

}  // namespace saddle
