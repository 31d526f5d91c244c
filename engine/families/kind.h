#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace saddle {

/// A scenario's `game.kind`. Only what must list the kinds asks this; the rest asks Capabilities.
enum class Kind : std::uint8_t { quantum, matrix, population, smooth, gan };

inline constexpr std::array<std::string_view, 5> kKindIds{"quantum", "matrix", "population",
                                                          "smooth", "gan"};

}  // namespace saddle
