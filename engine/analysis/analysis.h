#pragma once

#include "engine/scenario/scenario.h"
#include "engine/task.h"

namespace saddle {

/// What can be said of a game without running it.
struct Analysis {
  Json findings = Json::object();  ///< A result's `analysis`. It grows as the work goes on.
  Vector reference;  ///< The equilibrium that relative entropy is measured from, if any.
};

/// The first part of the analysis, which is all that a run needs.
Task find_reference(const Scenario& scenario, Analysis& analysis);
Task analyse(const Scenario& scenario, Analysis& analysis);

}  // namespace saddle
