#pragma once

#include "engine/formats/sheet_plan.h"

// A table as a game, a GAN's points or a quantum game's observable.
namespace saddle {

/// The most text in a table that is opened. A field takes a larger matrix.
inline constexpr std::size_t kMaxTableBytes = 4 << 20;

/// Splits a table that is opened, or refuses one that is too large.
Sheet split_table(std::string_view text, const Reading& chosen);
/// Points and an observable go into the `present` scenario, if it is of their kind, and so keep its
/// networks, runs and view. Throws a Refusal, which names the cell if one is at fault.
Json scenario_of_plan(const SheetPlan& plan, const Json& present = nullptr);

/// For the command and the module, which cannot show a table and ask: a doubt is refused, with the
/// flag that settles it.
Json read_table(std::string_view text, const Reading& chosen = {});

}  // namespace saddle
