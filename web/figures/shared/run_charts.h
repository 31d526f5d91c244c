#pragma once

#include "web/figures/shared/scene.h"
#include "web/plot/chart.h"

// What charts of the runs have in common.
namespace saddle {

/// A run's name in a legend. It says if the run has diverged, or does not use the start.
std::string run_label(const Scene& scene, Index run);

/// The runs' changes, in order, at their moments on the clock.
std::vector<Event> changes_of(const Scene& scene);
/// The axis of the page's clock.
Axis clock_axis(const Scene& scene, bool log = false);
/// The clock's axis for the run in focus. If `recent`, a small chart shows only the last few
/// orbits, while the series is fine enough for that.
Axis focus_axis(const Scene& scene, Point size, bool recent);
/// One column of every run against the clock.
Chart run_chart(const Scene& scene, std::string_view column, Axis y, bool log_time = false);
/// The same for a measure that falls to 0, on a logarithmic axis. A flow's curve ends
/// where its integrator's error would take over, which looks like an oscillation.
Chart residual_chart(const Scene& scene, std::string_view column, std::string label,
                     bool log_time = false);

/// An entry for each run.
Legend run_legend(const Scene& scene);

}  // namespace saddle
