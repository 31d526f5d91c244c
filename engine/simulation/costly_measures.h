#pragma once

#include "engine/families/field_dynamics.h"
#include "engine/scenario/scenario.h"

namespace saddle {

/// The rest points of a run's rule, without its noise. The run need not be one of the scenario's.
Task find_rests_of(const Scenario& scenario, RunSpec run, std::vector<Rest>& rests);
/// Adds to a result what the run's `measure` asks for.
void add_costly_measures(const Scenario& scenario, const RunSpec& run, Json& measures);

}  // namespace saddle
