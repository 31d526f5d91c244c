#pragma once

#include "engine/base/table.h"
#include "engine/studies/study.h"

namespace saddle {

/// One cloud of starts in a quantum game, moved by each of three rules. The goal is a number of
/// steps.
struct Clouds : Study {
  /// A point is one entry of each of the first two players' canonical scores.
  struct Cloud {
    Curve first_points;
    Curve points;
    Curve volumes;  ///< Over time, as a multiple of the first.
  };

  static std::array<const RuleInfo*, 3> rules() {
    return {&flow_rule(), &alternating_rule(), &simultaneous_rule()};
  }

  struct Request {
    double step;
  };
  struct Report {
    std::array<Index, 2> entries;  ///< Those entries, as Hermitian coordinates within each player.
    std::array<Cloud, 3> clouds;   ///< In the order of `rules`.
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
