#include "web/figures/gradient/noise_sweep_figures.h"

#include "engine/studies/noise_sweeps.h"
#include "web/figures/shared/names.h"
#include "web/figures/shared/sweep_view.h"

namespace saddle {
namespace {

/// The one in focus, if it has such noise, or else the first that has.
std::optional<Index> noisy_run(const Scenario& scenario, NoiseForm form) {
  return first_run(scenario, [&](Index run) {
    return scenario.runs()[run].has_noise(form) && !scenario.runs()[run].next;
  });
}

/// Where a curve of growth rises through 1 for good. None unless it is plainly below 1 somewhere
/// before, and plainly above at the end, since a measured one may touch 1 by chance.
std::optional<double> edge_of(const std::vector<Eigen::Vector2d>& curve) {
  const auto growth = [](const Eigen::Vector2d& point) { return point.y(); };
  const auto below = std::ranges::find_last_if(curve, [](double y) { return y < 1; }, growth);
  if (below.size() < 2 || !(curve.back().y() > 1.01) ||
      std::ranges::min(curve, {}, growth).y() > 0.99)
    return std::nullopt;
  return std::lerp(below[0].x(), below[1].x(), (1 - below[0].y()) / (below[1].y() - below[0].y()));
}

}  // namespace

Figure covariance_figure(const Scene& scene, Point size) {
  const auto first = noisy_run(scene.scenario, NoiseForm::amplitude);
  if (!first)
    return message(scene.theme, size,
                   "Give additive noise to a run without changes, under More settings.");
  const SweepAxis x = *sweep_axis(scene.scenario, &SweepSpec::x, first);
  std::vector<Index> runs = distinct_runs(scene.scenario, x);
  std::erase_if(
      runs, [&](Index run) { return !scene.scenario.runs()[run].has_noise(NoiseForm::amplitude); });
  std::ranges::stable_partition(runs, [&](Index run) { return run == first; });
  const Sweep<VarianceSweep> sweep(scene, x, std::nullopt, runs);
  Chart chart{axis_of(sweep.x), {.label = "total variance", .log = true}};
  for (const Index run : runs) {
    const std::string name = runs.size() > 1 ? run_name(scene.scenario, run, x.setting) + ", " : "";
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
  const auto noisy = noisy_run(scene.scenario, NoiseForm::relative);
  if (!noisy) return message(scene.theme, size, "Give a run relative noise, under More settings.");
  const Index run = *noisy;
  const Sweep<GrowthSweep> sweep(scene, *sweep_axis(scene.scenario, &SweepSpec::x, run),
                                 std::nullopt, {run});
  const auto is_blank = [](const auto& cell) { return std::isnan(cell.outcome.single_paths); };
  if (progress_of(sweep.parts) >= 1 && std::ranges::all_of(sweep.cells, is_blank))
    return message(scene.theme, size,
                   "Relative noise vanishes only at the origin, which is no fixed point of this "
                   "game. So no run converges.");
  Chart chart{axis_of(sweep.x), {"growth in one step", {0, 2}}};
  chart.add("", scene.theme.faint, Symbol::dashes, 1).points = {{sweep.x.range.low, 1},
                                                                {sweep.x.range.high, 1}};
  using Outcome = GrowthSweep::Outcome;
  const auto add = [&](double Outcome::* growth, const std::string& label, Colour colour,
                       bool measured) {
    const auto curve = sweep.curve(run, growth);
    std::string text = label;
    if (const auto edge = edge_of(curve))
      text += (measured ? ": up to about " : ": up to ") + number_text(*edge);
    chart.add(text, colour, measured ? Symbol::dot : Symbol::line, 2).points = curve;
  };
  add(&Outcome::mean_square, "mean square", scene.theme.series(run + 1), false);
  add(&Outcome::single_paths, "single paths", scene.theme.series(run), true);
  add(&Outcome::noiseless, "no noise", scene.theme.muted, false);
  return sweep.figure(chart, size);
}

}  // namespace saddle
