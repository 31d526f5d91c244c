#pragma once

#include <utility>

#include "engine/compiler/routine.h"

namespace saddle {

/// A routine for one run that uses both SIMD lanes, as for the like work of two players.
struct Folded {
  /// Two slots, of which the second rides in the spare lane of the first while the loop runs.
  using Twins = std::pair<Routine::Id, Routine::Id>;

  Routine routine;
  std::vector<Twins> twins;
};

/// It is left as it is unless it runs alone, and much of it folds.
Folded folded(const Routine& routine);

}  // namespace saddle
