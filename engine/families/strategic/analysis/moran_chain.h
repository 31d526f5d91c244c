#pragma once

#include "engine/base/task.h"
#include "engine/rules/moran.h"

namespace saddle {

// What can be worked out exactly of the Moran process.

/// Throws a Refusal if a fitness can be negative, or if the chances of fixation would take too
/// long.
void check_population(const MoranModel& model);
/// The chance that one mutant takes over the residents, without further mutation.
double fixation_chance(const MoranModel& model, Index mutant, Index resident);
/// Those chances, with a row for each mutant.
Matrix fixation_chances(const MoranModel& model);

/// Whether the population has few enough states for `find_stationary`.
bool has_few_states(const MoranSpec& spec, Index strategies);
/// Under mutation, entry (k, i) is the share of all time in which k individuals play strategy i.
Task find_stationary(const MoranModel& model, Matrix& shares);

}  // namespace saddle
