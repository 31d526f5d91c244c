#include "web/figures/shared/sweeps.h"

#include <fmt/format.h>

#include "engine/math/contours.h"
#include "engine/studies/convergence_sweep.h"
#include "web/figures/shared/names.h"
#include "web/figures/shared/sweep_map.h"
#include "web/plot/tracer.h"

namespace saddle {
namespace {

using Ending = ConvergenceSweep::Outcome;

/// In rising order.
std::vector<ConvergenceSweep::Threshold> thresholds_of(const Sweep<ConvergenceSweep>& sweep,
                                                       Index place) {
  std::vector<ConvergenceSweep::Threshold> all;
  for (const auto* part : sweep.parts) {
    for (const ConvergenceSweep::Threshold& threshold : part->thresholds) {
      if (threshold.run == place) all.push_back(threshold);
    }
  }
  std::ranges::sort(all, {}, &ConvergenceSweep::Threshold::value);
  return all;
}

Colour ending_colour(const Theme& theme, const Ending& ending, Step cutoff) {
  switch (ending.fate) {
    case Fate::converged:
      return theme.series(0).mixed(theme.card, 0.72 * std::log(std::max(ending.steps, 10.0) / 10) /
                                                   std::log(static_cast<double>(cutoff) / 9));
    case Fate::shrinking: return theme.series(0).mixed(theme.card, 0.86);
    case Fate::undecided: return theme.faint.mixed(theme.card, 0.7);
    case Fate::growing: return theme.series(1).mixed(theme.card, 0.82);
    case Fate::diverged: return theme.series(1).mixed(theme.card, 0.62);
  }
  std::unreachable();
}

std::string ending_text(const Ending& ending) {
  switch (ending.fate) {
    case Fate::converged: return fmt::format("converged in {} steps", count_text(ending.steps));
    case Fate::shrinking: return "still shrinking at the cut-off";
    case Fate::undecided: return "neither shrinking nor growing at the cut-off";
    case Fate::growing: return "growing at the cut-off";
    case Fate::diverged: return "diverged";
  }
  std::unreachable();
}

/// A run's curve. Where it did not converge the curve breaks, and there is a mark at a height of
/// the run's own, above the cut-off.
void add_endings(Chart& chart, const Sweep<ConvergenceSweep>& sweep, Index run, Series curve,
                 double height, std::vector<SweepTarget>& targets) {
  Series converged{"", curve.colour, Symbol::dot, 1.6F};
  Series unfinished{"", curve.colour.faded(0.45), Symbol::dot, 1.6F};
  Series diverged{"", curve.colour, Symbol::square, 1.6F};
  for (const auto& cell : sweep.cells) {
    if (cell.run != run) continue;
    const Fate fate = cell.outcome.fate;
    curve.points.emplace_back(sweep.across(cell), cell.outcome.steps);
    curve.readings.push_back(ending_text(cell.outcome));
    Series& marks = fate == Fate::converged  ? converged
                    : fate == Fate::diverged ? diverged
                                             : unfinished;
    targets.push_back(
        {marks.points.emplace_back(sweep.across(cell),
                                   fate == Fate::converged ? cell.outcome.steps : height),
         run});
  }
  chart.series.append_range(std::array{curve, converged, unfinished, diverged});
}

std::vector<std::string> ending_words(const Ending& ending) {
  if (std::isnan(ending.radius)) return {ending_text(ending)};
  return {ending_text(ending), "spectral radius " + number_text(ending.radius, 5)};
}

}  // namespace

Figure convergence_figure(const Scene& scene, Point size) {
  const Theme& theme = scene.theme;
  const SweepAxis x = *sweep_axis(scene.scenario, &SweepSpec::x);
  const std::vector<Index> runs = distinct_runs(scene.scenario, x);
  const Sweep<ConvergenceSweep> sweep(scene, x, std::nullopt, runs);
  const auto cutoff = static_cast<double>(sweep.cutoff);
  const auto above = [&](Index rows) {
    return cutoff * std::pow(cutoff / 8, 7.0 * static_cast<double>(rows) / size.y());
  };
  Chart chart{axis_of(x), {"steps to converge", {8, above(std::ssize(runs) + 1)}, true}};
  std::vector<SweepTarget> targets;
  for (Index place = 0; const Index run : runs) {
    const std::string name = run_name(scene.scenario, run, x.setting);
    std::string label = name;
    for (const auto& [own, at, stable_below] : thresholds_of(sweep, place++)) {
      chart.add("", theme.series(run), Symbol::dashes, 1.2F).points = {{at, 1}, {at, cutoff}};
      if (label.size() < 60)
        label +=
            fmt::format(", stable {} {}", stable_below ? "below" : "above", number_text(at, 4));
    }
    chart.legend.push_back({label, theme.series(run)});
    add_endings(chart, sweep, run,
                {.label = name, .colour = theme.series(run), .weight = 2, .listed = false},
                above(place), targets);
  }
  chart.add("", theme.faint, Symbol::line, 1).points = {{x.range.low, cutoff},
                                                        {x.range.high, cutoff}};
  chart.legend.push_back({"not in " + count_text(cutoff), theme.faint, Symbol::dot});
  chart.legend.push_back({"diverged", theme.muted, Symbol::square});
  return sweep.figure(chart, size, std::move(targets));
}

Figure map_figure(const Scene& scene, Point size) {
  const Theme& theme = scene.theme;
  const SweepMap<ConvergenceSweep> sweep(scene, *swept_run(scene.scenario, 2));
  const Index n = sweep.points;
  Matrix radii = Matrix::Constant(n, n, kAbsent);
  // A radius of 1 is neutral. One just above may be that too, or a small step's slow growth.
  constexpr double neutral = ConvergenceSweep::kNeutralRadius;
  for (const auto& cell : sweep.cells) {
    const double radius = cell.outcome.radius;
    if (radius < neutral || radius > 1 + 1e-6) radii(cell.i, cell.j) = radius;
  }

  Figure figure{size};
  Box area = figure.bounds();
  const auto swatch = [&](const char* label, Ending ending) {
    return LegendEntry{label, ending_colour(theme, ending, sweep.cutoff), Symbol::square};
  };
  Legend legend{swatch("fast", {Fate::converged, 10}),
                swatch("slow", {Fate::converged, static_cast<double>(sweep.cutoff)}),
                swatch("shrinking", {Fate::shrinking}),
                swatch("undecided", {Fate::undecided}),
                swatch("growing", {Fate::growing}),
                swatch("diverged", {Fate::diverged})};
  legend.append_range(sweep.blanks());
  if (!radii.array().isNaN().all()) legend.push_back({"predicted edge", theme.ink});
  draw_legend(figure, theme, legend, area);
  const Plot plot = sweep.draw(
      figure, area,
      [&](const Ending& ending) { return ending_colour(theme, ending, sweep.cutoff); },
      ending_words,
      [](const Ending& ending) {
        return Records::Cells{{"steps to converge", ending.steps},
                              {"spectral radius", ending.radius}};
      });
  for (const Polyline& line : level_lines(radii, neutral)) {
    Tracer tracer(figure, {theme.ink, 1.8F}, plot.box());
    for (const auto& point : line)
      tracer.to(plot.exactly(sweep.x.at(point.x(), n), sweep.y->at(point.y(), n)));
  }
  return figure;
}

}  // namespace saddle
