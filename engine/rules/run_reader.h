#pragma once

#include "engine/rules/run_settings.h"

namespace saddle {

inline constexpr Index kMaxRuns = 16;

RunSpec read_run(const Node& node, const RunContext& context);
/// A run as it would be written, with nothing but its rule and perhaps its step.
Json run_json(const RuleInfo& rule, std::optional<double> step = {});
/// The same with an optimiser.
Json run_json(const RuleInfo& rule, Descent descent);

// These look into a run that may not be valid yet.
const RuleInfo& read_rule(const Node& run);
Settings settings_of_written(const Node& run, const Capabilities& can);

/// Why a run has no such measure, or "" if it has.
std::string objection_to(CostlyMeasure measure, const RunSpec& run, const RunContext& context);

}  // namespace saddle
