#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace saddle {

struct Colour {
  std::uint8_t r = 0, g = 0, b = 0, a = 0;

  static constexpr Colour hex(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
            static_cast<std::uint8_t>(rgb), 255};
  }
  Colour faded(double opacity) const {
    return {r, g, b, static_cast<std::uint8_t>(a * std::clamp(opacity, 0.0, 1.0))};
  }
  Colour mixed(Colour other, double share) const {
    const auto mix = [&](int from, int to) {
      return static_cast<std::uint8_t>(
          std::lround(from + (to - from) * std::clamp(share, 0.0, 1.0)));
    };
    return {mix(r, other.r), mix(g, other.g), mix(b, other.b), mix(a, other.a)};
  }
};

}  // namespace saddle
