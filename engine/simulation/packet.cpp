#include "engine/simulation/packet.h"

namespace saddle {

Columns Table::columns() const {
  Columns names;
  for (std::size_t at = 0; at < columns_.size(); at += names.back().size() + 1)
    names.emplace_back(columns_.substr(at, columns_.find(' ', at) - at));
  return names;
}

Index Table::column(std::string_view name) const {
  Index index = 0;
  for (std::string_view rest = columns_; !rest.empty(); ++index) {
    const std::size_t length = rest.find(' ');
    if (rest.substr(0, length) == name) return index;
    rest.remove_prefix(length + 1);
  }
  return -1;
}

double Table::last(std::string_view name) const {
  const Index index = column(name);
  return index < 0 || rows_ == 0 ? kAbsent : (*this)(rows_ - 1, index);
}

std::span<float> Packet::add(const std::string& name, Index rows, Index width,
                             const Columns& columns) {
  // One string is much quicker to parse than a list of them, and heads are parsed on every frame.
  std::string names;
  for (const std::string& column : columns) names += column + " ";
  head["tables"][name] = Json::array({values.size(), rows, width, std::move(names)});
  values.resize(values.size() + rows * width);
  return std::span(values).last(rows * width);
}

void Packet::include(const Packet& other) {
  if (!other.head.contains("tables")) return;
  for (const auto& [name, entry] : other.head["tables"].items()) {
    Json& copy = head["tables"][name] = entry;
    copy[0] = entry[0].get<std::size_t>() + values.size();
  }
  values.append_range(other.values);
}

Table Packet::table(std::string_view name) const {
  if (!head.contains("tables") || !head["tables"].contains(name)) return {};
  const Json& entry = head["tables"][name];
  return {values.data() + entry[0].get<std::size_t>(), entry[1], entry[2],
          entry[3].get_ref<const std::string&>()};
}

}  // namespace saddle
