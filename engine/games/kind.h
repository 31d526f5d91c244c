#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace saddle {

enum class Kind : std::uint8_t { quantum, matrix, population, smooth, gan };

inline constexpr std::array<std::string_view, 5> kKindIds{"quantum", "matrix", "population",
                                                          "smooth", "gan"};

inline bool is_classical(Kind kind) { return kind == Kind::matrix || kind == Kind::population; }
inline bool is_strategic(Kind kind) { return kind == Kind::quantum || is_classical(kind); }

}  // namespace saddle
