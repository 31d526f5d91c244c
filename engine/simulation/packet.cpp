#include "engine/simulation/packet.h"

namespace saddle {

Index Table::column(std::string_view name) const {
  for (Index i = 0; columns_ != nullptr && i < std::ssize(*columns_); ++i) {
    if ((*columns_)[i].get_ref<const std::string&>() == name) return i;
  }
  return -1;
}

double Table::last(std::string_view name) const {
  const Index index = column(name);
  return index < 0 || rows_ == 0 ? kAbsent : (*this)(rows_ - 1, index);
}

std::span<float> Packet::add(const std::string& name, Index rows, Index width,
                             const Columns& columns) {
  head["tables"][name] = Json::array({values.size(), rows, width, columns});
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
  return {values.data() + entry[0].get<std::size_t>(), entry[1], entry[2], &entry[3]};
}

}  // namespace saddle
