#pragma once

#include "engine/families/findings.h"
#include "engine/studies/study.h"

namespace saddle {

/// The analysis of the game.
struct Analysis : Study {
  static constexpr StudyTraits kTraits{.long_slices = true};

  struct Request {};
  struct Report {
    Findings findings;
    /// Of the payoffs. Known here first, since for five qubits a side it takes a while.
    double width = 1;
  };

  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
