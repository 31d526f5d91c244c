#pragma once

#include "engine/families/findings.h"
#include "engine/scenario/scenario.h"

namespace saddle {

/// Runs a scenario to its stop. With `weights`, a GAN's state holds them.
Json run_scenario(const Scenario& scenario, bool weights = false);
/// The same runs' time series, as CSV. With `every`, it has a row for each so many steps.
std::string run_to_csv(const Scenario& scenario, Step every = 0);
/// Refuses such a series if it is too long. Returns the equilibrium that its runs measure from.
Vector prepare_series(const Scenario& scenario, Step every);
/// Refuses a CSV of so many numbers, if that is too many.
void check_csv_size(double numbers);

/// A result from its parts, wherever they were computed.
Json assemble_result(const Scenario& scenario, const Findings& findings, Json runs);

}  // namespace saddle
