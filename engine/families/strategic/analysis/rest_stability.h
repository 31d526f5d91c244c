#pragma once

#include "engine/families/strategic/analysis/exact_game.h"

namespace saddle {

/// Labels the rest point whose shares are in proportion to some weights. `unit` is the payoff that
/// the integer 1 stands for.
RestPoint classify_rest_point(const IntegerMatrix& payoffs, const Fraction& unit,
                              const std::vector<Integer>& weights, Budget& budget);

}  // namespace saddle
