#pragma once

#include "engine/formats/sheet_plan.h"

namespace saddle {

/// Takes the heading and the column of labels out of the plan's entries, and finds the title among
/// the lines `above` them. A `bare` notation has no labels unless the user says so.
void find_labels(SheetPlan& plan, std::vector<const SheetLine*> above, bool bare);

}  // namespace saddle
