#include "web/figures/shared/sweeps.h"

#include <format>

#include "engine/math/contours.h"
#include "engine/scenario/sweep_axis.h"
#include "engine/scenario/view.h"
#include "engine/scenario/view_edits.h"
#include "engine/studies/bifurcation_sweep.h"
#include "engine/studies/convergence_sweep.h"
#include "engine/studies/noise_sweeps.h"
#include "web/figures/shared/names.h"
#include "web/plot/chart.h"
#include "web/plot/tracer.h"

namespace saddle {
namespace {

Axis axis_of(const SweepAxis& axis) { return {axis.label, axis.range, axis.log}; }

/// A sweep as far as the workers have got.
template <class S>
class Sweep {
 public:
  using Outcome = S::Outcome;
  using Cell = SweepCell<Outcome>;

  Sweep(const Scene& scene, SweepAxis across, std::optional<SweepAxis> up,
        const std::vector<Index>& runs)
      : x(std::move(across)),
        y(std::move(up)),
        points(scene.view().sweep.points),
        cutoff(scene.view().sweep.cutoff),
        scene_(scene) {
    // The swept values are blanked, so that choosing one on the figure does not start the sweep
    // again.
    Json base = sweep_base(scene.scenario, runs);
    set_swept_value(base, x, 0);
    if (y) set_swept_value(base, *y, 0);
    parts = scene.jobs.request_shares<S>({base, std::ssize(runs), x, y, points, cutoff},
                                         Needs::game, y ? 2 : 1);
    for (const auto* part : parts) {
      for (const Cell& cell : part->cells) {
        // A stale report may be of a larger grid.
        if (cell.run < std::ssize(runs) && std::max(cell.i, cell.j) < points)
          cells.push_back({runs[cell.run], cell.i, cell.j, cell.outcome});
      }
    }
    std::ranges::stable_sort(cells, {}, &Cell::i);
  }

  double across(const Cell& cell) const { return x.at(static_cast<double>(cell.i), points); }

  std::vector<Eigen::Vector2d> curve(Index run, double Outcome::* value) const {
    std::vector<Eigen::Vector2d> curve;
    for (const Cell& cell : cells) {
      if (cell.run == run) curve.emplace_back(across(cell), cell.outcome.*value);
    }
    return curve;
  }

  /// Draws a chart on which a click opens the run at that value.
  Figure figure(Chart& chart, Point size) const {
    Figure figure{size};
    finish(figure, chart.draw(figure, scene_.theme, figure.bounds()));
    return figure;
  }

  void finish(Figure& figure, const Plot& plot) const {
    figure.progress = progress_of(parts);
    if (!scene_.scenario.can_edit(is_parameter(x) ? Part::parameters : Part::runs)) return;
    figure.click = [plot, across = x, up = y](Json& scenario, Point point) {
      if (!plot.box().contains(point)) return;
      // The axes are written down, so that they stay as they are when the values change.
      set_sweep_axis(scenario, &SweepSpec::x, across);
      set_swept_value(scenario, across, three_digits(plot.values(point).x()));
      if (!up) return;
      set_sweep_axis(scenario, &SweepSpec::y, *up);
      set_swept_value(scenario, *up, three_digits(plot.values(point).y()));
    };
  }

  SweepAxis x;
  std::optional<SweepAxis> y;
  Index points;
  Step cutoff;
  std::vector<const Reported<S>*> parts;
  std::vector<Cell> cells;  ///< With each run's place in the scenario.

 private:
  const Scene& scene_;
};

using Convergence = ConvergenceSweep::Outcome;

/// In rising order, with each run's place in the scenario.
std::vector<ConvergenceSweep::Threshold> thresholds_of(const Sweep<ConvergenceSweep>& sweep,
                                                       const std::vector<Index>& runs) {
  std::vector<ConvergenceSweep::Threshold> all;
  for (const auto* part : sweep.parts) {
    for (const auto& [run, value, stable_below] : part->thresholds) {
      if (run < std::ssize(runs)) all.push_back({runs[run], value, stable_below});
    }
  }
  std::ranges::sort(all, {}, &ConvergenceSweep::Threshold::value);
  return all;
}

std::vector<Index> runs_where(const Scene& scene, const auto& test) {
  std::vector<Index> runs;
  for (Index run = 0; run < scene.count(); ++run) {
    if (test(scene.scenario.runs()[run])) runs.push_back(run);
  }
  return runs;
}

std::vector<Index> noisy_runs(const Scene& scene, NoiseForm form) {
  return runs_where(scene, [=](const RunSpec& run) { return run.has_noise(form); });
}

Figure nothing_to_sweep(const Scene& scene, Point size) {
  return message(scene.theme, size,
                 "There is too little to sweep: add a stepped run, or a parameter.");
}

Colour outcome_colour(const Theme& theme, const Convergence& found, Step cutoff) {
  if (!std::isnan(found.steps))
    return theme.series(0).mixed(theme.card, 0.72 * std::log(std::max(found.steps, 10.0) / 10) /
                                                 std::log(static_cast<double>(cutoff) / 9));
  return found.log_growth < 0
             ? theme.series(0).mixed(theme.card, 0.86)
             : theme.series(1).mixed(theme.card, std::isinf(found.log_growth) ? 0.62 : 0.82);
}

std::string outcome_text(const Convergence& found) {
  if (!std::isnan(found.steps))
    return std::format("converged in {} steps", count_text(found.steps));
  return std::isinf(found.log_growth) ? "diverged"
         : found.log_growth < 0       ? "still shrinking at the cut-off"
                                      : "not shrinking";
}

}  // namespace

Figure convergence_figure(const Scene& scene, Point size) {
  const auto x = sweep_axis(scene.scenario, &SweepSpec::x);
  if (!x) return nothing_to_sweep(scene, size);
  const std::vector<Index> runs =
      runs_where(scene, [&](const RunSpec& run) { return affects(*x, run); });
  const Sweep<ConvergenceSweep> sweep(scene, *x, std::nullopt, runs);
  const auto cutoff = static_cast<double>(sweep.cutoff);
  Chart chart{axis_of(*x), {"steps to converge", {8, 1.25 * cutoff}, true}};
  for (const Index run : runs) {
    std::vector<Eigen::Vector2d> curve = sweep.curve(run, &Convergence::steps);
    for (auto& point : curve) point.y() = std::isnan(point.y()) ? cutoff : point.y();
    chart.add(run_name(scene.scenario, run), scene.theme.series(run), Symbol::line, 2).points =
        curve;
  }
  for (const auto& [run, at, stable_below] : thresholds_of(sweep, runs)) {
    const std::string label =
        std::format("stable {} {}", stable_below ? "below" : "above", number_text(at, 4));
    chart.add(label, scene.theme.series(run), Symbol::dashes, 1.2F).points = {{at, 1},
                                                                              {at, 2 * cutoff}};
    chart.series.back().read = false;
  }
  chart.y.label += size.y() > 300 ? std::format(", cut off at {}", count_text(cutoff)) : "";
  return sweep.figure(chart, size);
}

Figure map_figure(const Scene& scene, Point size) {
  const Theme& theme = scene.theme;
  const auto x = sweep_axis(scene.scenario, &SweepSpec::x);
  const auto y = sweep_axis(scene.scenario, &SweepSpec::y);
  if (!x || !y) return nothing_to_sweep(scene, size);
  const Sweep<ConvergenceSweep> sweep(scene, *x, y, {scene.scenario.focus()});
  const Index n = sweep.points;
  std::vector<Colour> pixels(n * n, theme.card);
  Matrix radii = Matrix::Constant(n, n, kAbsent);
  for (const auto& cell : sweep.cells) {
    pixels[cell.j * n + cell.i] = outcome_colour(theme, cell.outcome, sweep.cutoff);
    radii(cell.i, cell.j) = cell.outcome.radius;
  }

  Figure figure{size};
  Box area = figure.bounds();
  const auto swatch = [&](const char* label, double steps, double growth) {
    return LegendEntry{label, outcome_colour(theme, {steps, growth, 0}, sweep.cutoff),
                       Symbol::square};
  };
  Legend legend{swatch("fast", 10, 0), swatch("slow", static_cast<double>(sweep.cutoff), 0),
                swatch("shrinking", kAbsent, -1), swatch("growing", kAbsent, 1),
                swatch("diverged", kAbsent, kInfinity)};
  if (!radii.array().isNaN().all()) legend.push_back({"predicted edge", theme.ink});
  draw_legend(figure, theme, legend, area);
  Axis across = axis_of(*x);
  if (scene.count() > 1)
    across.label += ", under " + std::string(rule_name(scene.scenario, scene.scenario.focus()));
  const Plot plot(area, across, axis_of(*y));
  figure.add(lattice_picture(plot.box(), n, std::move(pixels), false));
  plot.draw_axes(figure, theme, false);
  for (const Polyline& line : level_lines(radii, 1 + 1e-6)) {
    Tracer tracer(figure, {theme.ink, 1.8F}, plot.box());
    for (const auto& point : line)
      tracer.to(plot.exactly(x->at(point.x(), sweep.points), y->at(point.y(), sweep.points)));
  }
  const Point present =
      plot.at(present_value(*x, scene.scenario), present_value(*y, scene.scenario));
  if (plot.box().contains(present)) draw_symbol(figure, theme, Symbol::start, present, theme.ink);

  figure.probe = [plot, sweep](Point pointer) {
    const Point share = (pointer - plot.box().low).cwiseQuotient(plot.box().size());
    const Eigen::Vector2i at =
        (Point(share.x(), 1 - share.y()) * (sweep.points - 1)).array().round().cast<int>();
    const auto cell = std::ranges::find_if(
        sweep.cells, [&](const auto& one) { return one.i == at.x() && one.j == at.y(); });
    if (cell == sweep.cells.end() || !plot.box().contains(pointer)) return Readout();
    Readout readout{{{std::format("{} = {}, {} = {}", sweep.x.label,
                                  number_text(sweep.x.at(at.x(), sweep.points)), sweep.y->label,
                                  number_text(sweep.y->at(at.y(), sweep.points)))},
                     {outcome_text(cell->outcome)}}};
    if (!std::isnan(cell->outcome.radius))
      readout.lines.push_back({"spectral radius " + number_text(cell->outcome.radius, 5)});
    return readout;
  };
  sweep.finish(figure, plot);
  return figure;
}

Figure bifurcation_figure(const Scene& scene, Point size) {
  const auto x = sweep_axis(scene.scenario, &SweepSpec::x, true);
  if (!x) return nothing_to_sweep(scene, size);
  const Index focus = scene.scenario.focus();
  const Sweep<BifurcationSweep> sweep(scene, *x, std::nullopt, {focus});
  const Coordinate leading = scene.game().leading_coordinate();
  const Interval range = leading.range;
  // A little room round the range keeps the dots on its ends whole.
  Chart chart{axis_of(*x),
              {leading.name, {range.low - (range.low < 0 ? 0.04 : 0.03), range.high + 0.03}}};
  using Outcome = BifurcationSweep::Outcome;
  const auto add = [&](std::vector<float> Outcome::* values, const std::string& label,
                       Colour colour, float radius) {
    Series series{label, colour, Symbol::dot, radius};
    for (const auto& cell : sweep.cells) {
      for (const float value : cell.outcome.*values)
        series.points.emplace_back(sweep.across(cell), value);
    }
    if (!series.points.empty()) chart.series.push_back(std::move(series));
  };
  const float radius = size.y() > 300 ? 3.4F : 2.2F;
  add(&Outcome::visited, std::format("where {} ends or turns", rule_name(scene.scenario, focus)),
      scene.theme.series(focus).faded(0.5), radius);
  if (!scene.concealed) {
    add(&Outcome::other_rests, "rest, not attracting", scene.theme.faint, 0.45F * radius);
    add(&Outcome::attracting, "attracting", scene.theme.ink, 0.55F * radius);
    add(&Outcome::equilibria, "Nash equilibrium", scene.theme.ink, 0.55F * radius);
  }
  return sweep.figure(chart, size);
}

Figure covariance_figure(const Scene& scene, Point size) {
  const std::vector<Index> runs = noisy_runs(scene, NoiseForm::amplitude);
  if (runs.empty())
    return message(scene.theme, size, "Give a run additive noise, under More settings.");
  const Sweep<VarianceSweep> sweep(scene, *sweep_axis(scene.scenario, &SweepSpec::x), std::nullopt,
                                   runs);
  Chart chart{axis_of(sweep.x), {.label = "total variance", .log = true}};
  for (const Index run : runs) {
    const std::string name =
        runs.size() > 1 ? std::string(rule_name(scene.scenario, run)) + ", " : "";
    chart.add(name + "predicted", scene.theme.series(run).faded(0.7)).points =
        sweep.curve(run, &VarianceSweep::Outcome::predicted);
    chart.add(name + "measured", scene.theme.series(run), Symbol::dot, size.y() > 300 ? 3 : 1.8F)
        .points = sweep.curve(run, &VarianceSweep::Outcome::measured);
    // Near the edge of stability the measured variance is unbounded, and would flatten the rest.
    chart.series.back().fits =
        std::ranges::none_of(sweep.curve(run, &VarianceSweep::Outcome::predicted),
                             [](const auto& point) { return point.y() > 0; });
  }
  return sweep.figure(chart, size);
}

Figure growth_figure(const Scene& scene, Point size) {
  const std::vector<Index> runs = noisy_runs(scene, NoiseForm::relative);
  if (runs.empty())
    return message(scene.theme, size, "Give a run relative noise, under More settings.");
  const Index run =
      std::ranges::contains(runs, scene.scenario.focus()) ? scene.scenario.focus() : runs[0];
  const Sweep<GrowthSweep> sweep(scene, *sweep_axis(scene.scenario, &SweepSpec::x), std::nullopt,
                                 {run});
  Chart chart{axis_of(sweep.x), {"growth in one step", {0, 2}}};
  chart.add("", scene.theme.faint, Symbol::dashes, 1).points = {{sweep.x.range.low, 1},
                                                                {sweep.x.range.high, 1}};
  using Outcome = GrowthSweep::Outcome;
  const auto add = [&](double Outcome::* growth, const std::string& label, Colour colour,
                       bool measured) {
    const auto curve = sweep.curve(run, growth);
    const auto crossing = std::ranges::adjacent_find(
        curve, [](const auto& a, const auto& b) { return a.y() < 1 && b.y() >= 1; });
    std::string text = label;
    if (crossing != curve.end()) {
      const double share = (1 - crossing[0].y()) / (crossing[1].y() - crossing[0].y());
      text += (measured ? ": up to about " : ": up to ") +
              number_text(std::lerp(crossing[0].x(), crossing[1].x(), share));
    }
    chart.add(text, colour, measured ? Symbol::dot : Symbol::line, 2).points = curve;
  };
  add(&Outcome::mean_square, "mean square", scene.theme.series(run + 1), false);
  add(&Outcome::single_paths, "single paths", scene.theme.series(run), true);
  add(&Outcome::noiseless, "no noise", scene.theme.muted, false);
  return sweep.figure(chart, size);
}

}  // namespace saddle
