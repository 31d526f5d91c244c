#pragma once

#include "engine/families/verdict.h"
#include "engine/studies/study.h"

namespace saddle {

/// The rest points of a run's own rule, and what the rule does near each.
struct RuleRests : Study {
  static constexpr StudyTraits kTraits{.long_slices = true};
  /// In a larger game the search takes too long to follow an edit.
  static constexpr Index kMaxSize = 12;

  struct Request {
    Json run;  ///< As it is saved.
  };
  struct Report {
    std::vector<Rest> rests;
  };
  static std::unique_ptr<AnyJob> start(const Scenario& scenario, const Request& request);
};

}  // namespace saddle
