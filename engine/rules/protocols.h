#pragma once

#include <functional>

#include "engine/json.h"

namespace saddle {

/// A dynamic in probabilities, for one player with shares x and gains u.
struct Protocol {
  std::function<void(const ConstView& x, const ConstView& u, View rate)> rate;
  /// Where the rate jumps: moves x on by the time h, the gains held fixed. Else empty.
  std::function<void(const ConstView& u, double h, View x)> revise;
  /// How fast it moves, at most, beside payoffs of this width.
  double speed = 1;
};

Protocol replicator(const Json& run, double width);
Protocol logit(const Json& run, double width);
Protocol smith(const Json& run, double width);
Protocol brown_von_neumann_nash(const Json& run, double width);
Protocol projection(const Json& run, double width);
Protocol best_response(const Json& run, double width);

/// The best reply to gains u. Ties, to within rounding at this width of payoffs, share it evenly.
void best_reply(const ConstView& u, double width, View reply);

}  // namespace saddle
