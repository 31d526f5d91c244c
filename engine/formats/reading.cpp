#include "engine/formats/reading.h"

#include "engine/base/node.h"

namespace saddle {
namespace {

template <DescribedEnum T>
void read_choice(const Node& node, T& value) {
  value = static_cast<T>(node.one_of(names_of<T>()));
}

void read_choice(const Node& node, bool& value) {
  value = node.json().is_boolean() ? node.json().get<bool>() : node.one_of({"yes", "no"}) == 0;
}

void read_choice(const Node& node, std::vector<Index>& numbers) {
  const auto counts = [](const Json& entry) {
    return entry.is_number_integer() && entry >= 1 && entry <= 1e9;
  };
  if (!node.json().is_array() || !std::ranges::all_of(node.json(), counts))
    node.refuse("a list of whole numbers from 1 is expected here");
  node.json().get_to(numbers);
}

}  // namespace

Reading read_choices(const Json& choices) {
  Reading reading;
  std::vector<std::string> keys;
  for_each_field<Reading>([&](const std::string& key, auto member) {
    keys.push_back(key);
    if (choices.contains(key))
      read_choice(Node(choices[key], flag_of(key)), (reading.*member).emplace());
  });
  Node(choices, "options").expect_keys({keys.begin(), keys.end()});
  return reading;
}

std::string flag_of(std::string_view key) {
  std::string flag = "--";
  for (const char letter : key) {
    if (std::isupper(letter) != 0) flag += '-';
    flag += static_cast<char>(std::tolower(letter));
  }
  return flag;
}

}  // namespace saddle
