#pragma once

#include "engine/base/task.h"
#include "engine/model/strategic_game.h"

namespace saddle {

struct ZeroSumSolution {
  /// The equilibrium of greatest entropy.
  Vector x;
  /// Whether every eigenvalue of it is positive. One below about 1e-5 counts as zero.
  bool fully_mixed = false;
};

/// Whether the payoffs add up to a constant, and players meet only in pairs. This covers two
/// players, a population with antisymmetric payoffs, and zero-sum networks.
bool is_pairwise_zero_sum(StrategicGame& game);
Task solve_zero_sum(StrategicGame& game, ZeroSumSolution& solution);

}  // namespace saddle
