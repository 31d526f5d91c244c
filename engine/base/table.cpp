#include "engine/base/table.h"

#include <algorithm>

namespace saddle {

Index Table::column(std::string_view name) const {
  const auto found = std::ranges::find(columns, name);
  return found == columns.end() ? -1 : found - columns.begin();
}

double Table::last(std::string_view name) const {
  const Index index = column(name);
  return index < 0 || rows() == 0 ? kAbsent : (*this)(rows() - 1, index);
}

}  // namespace saddle
