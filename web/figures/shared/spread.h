#pragma once

#include "engine/studies/paths.h"
#include "web/figures/shared/scene.h"
#include "web/plot/plot.h"

namespace saddle {

// What differs from path to path, or from seed to seed, as a median in a band.

FigureBuilder spread_figure, seeds_figure;

struct SeededMeasure {
  std::string column;
  Axis axis;
  double worst;  ///< What a run counts as once it has diverged. With NaN, it keeps its last value.
};

/// The paths of a random run, at the clock.
const Reported<Paths>& paths_of(const Scene& scene, Index run);
/// How many those are. A large population gets fewer, since each costs more.
Index path_count(const Scene& scene, Index run);

}  // namespace saddle
