#pragma once

#include "engine/families/game_spec.h"

namespace saddle {

enum class Lab : std::uint8_t { quantum, matrix, gradient, gan };
BOOST_DESCRIBE_ENUM(Lab, quantum, matrix, gradient, gan)

inline Lab lab_of(const GameSpec& game) {
  switch (game.kind) {
    case Kind::quantum: return Lab::quantum;
    case Kind::matrix:
    case Kind::population: return Lab::matrix;
    case Kind::smooth: return Lab::gradient;
    case Kind::gan: return Lab::gan;
  }
  std::unreachable();
}

/// A small scenario of a lab, with nothing entered in it yet.
Json blank_scenario(Lab lab);

}  // namespace saddle
