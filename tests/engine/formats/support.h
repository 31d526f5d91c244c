#pragma once

#include "engine/formats/sheet_scenario.h"
#include "tests/support.h"

namespace saddle {

/// The scenario of a table, under choices written as the module takes them.
inline Json table_of(std::string_view text, const std::string& choices = "{}") {
  return read_table(text, read_choices(parse_json(choices)));
}

/// The payoffs as JSON text, or else the message of the refusal.
inline std::string payoffs_of(std::string_view text, const std::string& choices = "{}") {
  try {
    return table_of(text, choices)["game"]["payoffs"].dump();
  } catch (const Refusal& refusal) {
    return refusal.what();
  }
}

inline std::string joined_by(const std::vector<std::string>& parts, std::string_view between) {
  std::string text;
  for (std::size_t k = 0; k < parts.size(); ++k) text.append(k > 0 ? between : "").append(parts[k]);
  return text;
}

template <class Items>
const auto& any_of_these(const Items& items, Random& random) {
  return items[random.below(std::ssize(items))];
}

}  // namespace saddle
