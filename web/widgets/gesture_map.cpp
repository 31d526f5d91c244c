#include "web/widgets/gesture_map.h"

#include <algorithm>
#include <ranges>

namespace saddle {

bool GestureMap::scrolls(Point at, Point direction) const {
  const int axis = std::abs(direction.x()) > std::abs(direction.y()) ? 0 : 1;
  for (const auto& [box, offset, most] : scrollers_ | std::views::reverse) {
    if (box.contains(at) && most[axis] > 0)
      return direction[axis] < 0 ? offset[axis] > 0 : offset[axis] < most[axis];
  }
  return false;
}

bool GestureMap::covers(const std::vector<Box>& boxes, Point at) {
  return std::ranges::any_of(boxes, [&](const Box& box) { return box.contains(at); });
}

}  // namespace saddle
