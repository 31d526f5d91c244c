#pragma once

#include "engine/simulation/simulation.h"

namespace saddle {

/// A run for the page to watch. A sampled game's outlives its jobs, on a shelf that each thread
/// has. Jobs about one such run share it, and a new run takes over all the training that it has in
/// common with an earlier one.
std::shared_ptr<Simulation> watched_run(const Scenario& scenario, Index run, Vector reference = {});

}  // namespace saddle
