#pragma once

#include "engine/families/kind.h"
#include "engine/formats/sheet_plan.h"

namespace saddle {

/// A plan that also finds what the table is likely to be. On the page that depends on the kind of
/// game that is `shown`.
SheetPlan plan_table(const Sheet& sheet, Reading chosen, std::optional<Kind> shown = std::nullopt);

/// Two players' dimensions, as near to each other as can be, for an observable of so many rows.
std::optional<std::array<Index, 2>> dimensions_for(Index size);

}  // namespace saddle
