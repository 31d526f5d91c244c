#pragma once

#include "engine/base/types.h"

namespace saddle {

/// What a game can do. Rules, studies and figures ask this, and never the game's kind.
struct Capabilities {
  /// Its variables are scores, which a mirror map turns into strategies. So it has payoffs, best
  /// responses and a gap.
  bool scores = false;
  /// Its strategies are vectors of probabilities, which a rule may move directly.
  bool shares = false;
  /// Its coordinates are in an arbitrary basis, so nothing may treat them one by one.
  bool basis_free = false;
  /// Each player has variables of its own, where a population plays against itself.
  bool opponents = true;
  /// Each player has a loss in the variables, with exact derivatives.
  bool losses = false;
  /// It is trained on batches, with too many variables to list. So it has no exact field to
  /// integrate or analyse, and no start but its seed. It is slow to run again.
  bool sampled = false;
  /// The gradient of its discriminator in the input is constant in pieces, as under ReLU.
  bool piecewise_linear = false;
  /// For two players who share one payoff observable, its dimension. Otherwise 0.
  Index observable_dimension = 0;

  /// Whether a rule's rest points are usually few, and so can be listed.
  bool lists_rests() const { return shares || losses; }
};

}  // namespace saddle
