#pragma once

#include "engine/families/findings.h"
#include "engine/scenario/scenario.h"

namespace saddle {

/// Runs a scenario to its stop. With `weights`, a GAN's state holds them.
Json run_scenario(const Scenario& scenario, bool weights = false);
/// The same runs' time series, as CSV.
std::string run_to_csv(const Scenario& scenario);

/// A result from its parts, wherever they were computed.
Json assemble_result(const Scenario& scenario, const Findings& findings, Json runs);

}  // namespace saddle
