#pragma once

#include "engine/base/node.h"
#include "engine/rules/run_spec.h"

namespace saddle {

inline constexpr Index kMaxChanges = 200;
inline constexpr std::string_view kAtKey = "at";

/// Reads a run's `changes` into the chain of its later phases.
void add_changes(RunSpec& run, const Node& list, const RunContext& context);
/// The keys of the change that leads from one phase to the next, without its `at`.
Json change_between(const RunSpec& before, const RunSpec& after);
/// For how many steps two runs of one game are the same run. The greatest Step, if for ever.
Step steps_in_common(const RunSpec& a, const RunSpec& b);

}  // namespace saddle
