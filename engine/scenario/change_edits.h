#pragma once

#include "engine/scenario/edits.h"

namespace saddle {

// A change at or past the stop raises it.

/// Makes an edit of one run's keys apply only after so many steps. The edit sees that run as it is
/// then.
void edit_from(Edit& edit, Index run, Step steps, const std::function<void(Edit&)>& change);
/// Lets only one player move in the step that follows so many.
void step_alone(Edit& edit, Index run, Step steps, int player);
/// Removes a run's changes from `first` up to but not including `end`.
void remove_changes(Json& scenario, Index run, Index first, Index end);

}  // namespace saddle
