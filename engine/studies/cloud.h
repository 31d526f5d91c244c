#pragma once

#include "engine/base/table.h"
#include "engine/studies/study.h"

namespace saddle {

/// One cloud of starts in a game of strategies, moved by each of a few rules. The goal is a number
/// of steps.
struct Clouds : Study {
  /// A point is one entry of each of the first two players' canonical scores, or two of a
  /// population's.
  struct Cloud {
    Curve first_points;
    Curve points;
    Curve volumes;  ///< Over time, as a multiple of the first.
  };

  static std::vector<const RuleInfo*> rules(const GameSpec& game) {
    if (!game.can.opponents) return {&flow_rule(), &simultaneous_rule()};
    return {&flow_rule(), &alternating_rule(), &simultaneous_rule()};
  }

  struct Request {
    double step;
  };
  struct Report {
    std::array<Index, 2> entries;  ///< Those entries, as coordinates within each player.
    std::array<Cloud, 3> clouds;   ///< In the order of `rules`.
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
