#include "web/figures/shared/run_charts.h"

#include "engine/rules/flows.h"
#include "engine/scenario/timeline.h"
#include "web/figures/shared/names.h"
#include "web/plot/numbers.h"

namespace saddle {
namespace {

/// Why a run's curve ends early, or is no curve. Empty if there is nothing to explain.
std::string remark_on(const Scene& scene, Index run) {
  const Frame& frame = scene.frame(run);
  if (frame.diverged)
    return ", diverged at step " + count_text(static_cast<double>(frame.steps + 1));
  if (!scene.scenario.runs()[run].guarantee) return "";
  const Index gap = frame.series.column(column::kGap);
  const bool rests = gap >= 0 && frame.series(0, gap) < 1e-12 * scene.width();
  return rests ? ", which starts at the equilibrium I/n and stays" : ", from I/n";
}

/// Leaves out what is below a level, unless it is 0 throughout. Returns whether there was any.
bool end_below(Series& series, double level) {
  if (std::ranges::all_of(series.points, [](const auto& point) { return point.y() == 0; }))
    return false;
  bool cut = false;
  for (std::size_t i = 0; i < series.points.size(); ++i) {
    Interval& range = series.skipped[i];
    range.low = std::max(range.low, level);
    if (!(series.points[i].y() < level)) continue;
    cut = true;
    series.points[i].y() = range.low = range.high = kAbsent;
  }
  return cut;
}

}  // namespace

std::string run_label(const Scene& scene, Index run) {
  return run_name(scene.scenario, run) + remark_on(scene, run);
}

std::vector<Event> changes_of(const Scene& scene) {
  std::vector<Event> events;
  for (Index index = 0; const RunSpec& run : scene.scenario.runs()) {
    const std::vector<const RunSpec*> phases = run.phases();
    // Among many, there is room for no label.
    for (const RunSpec* phase : std::span(phases).first(phases.size() - 1))
      events.push_back({moment_after(scene.scenario, run, phase->until()),
                        scene.theme.series(index),
                        phases.size() > 8 ? "" : change_text(scene.scenario, *phase)});
    ++index;
  }
  std::ranges::stable_sort(events, {}, &Event::at);
  return events;
}

Axis clock_axis(const Scene& scene, bool log) {
  const bool steps = scene.scenario.counts_steps();
  const double first = steps ? 1 : std::pow(10, std::ceil(std::log10(scene.horizon)) - 3);
  return {steps ? "step" : "time t",
          {log ? first : 0, log ? std::max(scene.horizon, 10 * first) : scene.horizon},
          log,
          steps,
          changes_of(scene)};
}

Axis focus_axis(const Scene& scene, Point size, bool recent) {
  Axis axis = clock_axis(scene);
  if (scene.theme.tabulated) return axis;
  if (scene.count() > 1)
    axis.label += ", under " + run_name(scene.scenario, scene.scenario.focus());
  axis.label += remark_on(scene, scene.scenario.focus());
  const double window = three_digits(70 / scene.width());
  if (recent && scene.has_mixed_equilibrium() && size.x() < 500 && !scene.scenario.counts_steps() &&
      scene.horizon > 1.5 * window && scene.clock < 20 * window) {
    axis.range = {std::max(scene.clock - window, 0.0), std::max(scene.clock, window)};
  }
  return axis;
}

Chart run_chart(const Scene& scene, std::string_view column, Axis y, bool log_time) {
  Chart chart{clock_axis(scene, log_time), std::move(y)};
  for (Index run = 0; run < scene.count(); ++run) {
    chart.add(run_label(scene, run), scene.theme.series(run))
        .with(scene.frame(run).series, scene.clock_column(), column);
  }
  return chart;
}

Chart residual_chart(const Scene& scene, std::string_view column, std::string label,
                     bool log_time) {
  Chart chart = run_chart(scene, column, {.label = std::move(label), .log = true}, log_time);
  const double resolved = kFlowResolution * scene.width();
  for (Index run = 0; run < scene.count(); ++run) {
    Series& series = chart.series[run];
    if (!scene.scenario.runs()[run].rule->is_continuous() || !end_below(series, resolved)) continue;
    series.label += ", until it is below " + number_text(resolved, 1);
  }
  return chart;
}

Legend run_legend(const Scene& scene) {
  Legend legend;
  for (Index run = 0; run < scene.count(); ++run)
    legend.push_back({run_label(scene, run), scene.theme.series(run)});
  return legend;
}

}  // namespace saddle
