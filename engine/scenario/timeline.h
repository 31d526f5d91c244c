#pragma once

#include "engine/scenario/scenario.h"

namespace saddle {

/// The moment by which every run has taken its last step. Most rules have none.
double last_moment(const Scenario& scenario);
/// Where a scenario's timeline ends, before it is played any further.
double natural_end(const Scenario& scenario);
/// The end of the timeline once the clock has been this far.
double horizon_for(const Scenario& scenario, double furthest);

}  // namespace saddle
