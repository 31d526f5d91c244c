#pragma once

#include "engine/scenario/scenario.h"

namespace saddle {

/// What the clock says after so many of a run's steps.
double moment_after(const Scenario& scenario, const RunSpec& run, Step steps);
/// The steps that a run has taken when the clock says this.
Step steps_at(const Scenario& scenario, const RunSpec& run, double clock);
/// For how many steps a run of one scenario is the same as a run of another.
Step steps_in_common(const Scenario& a, Index run, const Scenario& b, Index other);
/// The run of an earlier scenario that has the most steps in common with one of a later one.
struct Heritage {
  Index run = 0;
  Step steps = 0;
};
/// Of equals, it takes the one with the same number.
Heritage likest_run(const Scenario& before, const Scenario& after, Index run);
/// The moment up to which an edit has left each of the runs that there now are as it was.
double past_in_common(const Scenario& before, const Scenario& after);

/// The moment by which every run has taken its last step. Most rules have none.
double last_moment(const Scenario& scenario);
/// Where a scenario's timeline ends, before it is played any further.
double natural_end(const Scenario& scenario);
/// The end of the timeline once the clock has been this far.
double horizon_for(const Scenario& scenario, double furthest);

}  // namespace saddle
