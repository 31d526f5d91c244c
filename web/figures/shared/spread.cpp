#include "web/figures/shared/spread.h"

#include <fmt/format.h>

#include "engine/studies/seeds.h"
#include "web/figures/gan/gan_charts.h"
#include "web/figures/shared/names.h"
#include "web/figures/shared/run_charts.h"

namespace saddle {
namespace {

SeededMeasure banded_measure(const Scene& scene) {
  const GameSpec& game = scene.game();
  if (game.can.sampled) return gan_measure(game);
  if (scene.view().banded == Banded::coordinate) {
    const Coordinate first = game.coordinates().front();
    return {first.column, {first.name, first.range}, kAbsent};
  }
  if (game.can.scores) return {std::string(column::kGap), {"gap", {0, kAbsent}}, kInfinity};
  return {std::string(column::kFieldNorm), {.label = "‖ξ‖", .log = true}, kInfinity};
}

void add_spreads(Chart& chart, const Scene& scene, Index run, Index count,
                 const std::vector<std::pair<double, Spread>>& spreads) {
  const Colour colour = scene.theme.series(run);
  Series& median =
      chart.add(fmt::format("{}: median of {}", run_name(scene.scenario, run), count_text(count)),
                colour, Symbol::line, 2.4F);
  ChartBand& band =
      chart.bands.emplace_back(colour.faded(0.2), run_name(scene.scenario, run) + ": middle 80%");
  for (const auto& [clock, spread] : spreads) {
    median.points.emplace_back(clock, spread.median);
    band.ranges.emplace_back(clock, Interval{spread.low, spread.high});
  }
}

Figure banded_figure(Chart& chart, const Scene& scene, Point size) {
  for (const Series& series : chart.series) {
    if (!series.label.empty()) chart.legend.push_back({series.label, series.colour});
  }
  chart.legend.push_back({"middle 80%", scene.theme.muted.faded(0.3), Symbol::square});
  return chart.figure(scene.theme, size);
}

/// At each point of the longest curve.
std::vector<std::pair<double, Spread>> spreads_of(const std::vector<const Curve*>& curves,
                                                  double worst) {
  std::vector<std::pair<double, Spread>> spreads;
  if (curves.empty()) return spreads;
  for (const Eigen::Vector2f& point : *std::ranges::max(curves, {}, &Curve::size)) {
    std::vector<double> values;
    for (const Curve* curve : curves) {
      const bool ended = spreads.size() >= curve->size();
      const double value = ended && !std::isnan(worst)
                               ? worst
                               : (*curve)[std::min(spreads.size(), curve->size() - 1)].y();
      values.push_back(std::isnan(value) ? worst : value);
    }
    spreads.emplace_back(point.x(), Spread::of(std::move(values)));
  }
  return spreads;
}

}  // namespace

Index path_count(const Scene& scene, Index run) {
  const auto& moran = scene.scenario.runs()[run].moran;
  return std::min<Index>(scene.view().paths,
                         moran ? std::max<Index>(50'000 / moran->size, 10) : 20'000);
}

const Reported<Paths>& paths_of(const Scene& scene, Index run) {
  return scene.jobs.request<Paths>({run, path_count(scene, run)}, Needs::numbers,
                                   {scene.clock, run});
}

Figure spread_figure(const Scene& scene, Point size) {
  const SeededMeasure measure = banded_measure(scene);
  Chart chart{clock_axis(scene), measure.axis};
  for (Index run = 0; run < scene.count(); ++run) {
    if (!scene.scenario.runs()[run].is_random()) {
      chart.add(run_label(scene, run) + ", not random", scene.theme.series(run))
          .with(scene.frame(run).series, scene.clock_column(), measure.column);
      continue;
    }
    std::vector<std::pair<double, Spread>> spreads;
    for (const Paths::Sample& sample : paths_of(scene, run).samples)
      spreads.emplace_back(sample.clock, scene.view().banded == Banded::coordinate
                                             ? sample.coordinate
                                             : sample.residual);
    add_spreads(chart, scene, run, path_count(scene, run), spreads);
  }
  return banded_figure(chart, scene, size);
}

Figure seeds_figure(const Scene& scene, Point size) {
  const SeededMeasure measure = banded_measure(scene);
  const Index seeds = scene.view().seeds;
  const bool gan = scene.game().can.sampled;
  const auto parts = scene.jobs.request_shares<Seeds>(
      {measure.column, seeds, gan ? 0 : scene.horizon}, Needs::numbers);
  Chart chart{gan ? Axis{.label = "step", .range = {0, kAbsent}, .whole = true} : clock_axis(scene),
              measure.axis};
  std::vector<const Seeds::Trial*> trials;
  for (const auto* part : parts) {
    for (const Seeds::Trial& trial : part->trials) {
      if (trial.seed <= seeds && trial.run < scene.count()) trials.push_back(&trial);
    }
  }
  std::ranges::sort(trials, {},
                    [](const auto* trial) { return std::pair(trial->seed, trial->run); });
  std::vector<std::vector<const Curve*>> curves(scene.count());
  for (const Seeds::Trial* trial : trials) {
    curves[trial->run].push_back(&trial->curve);
    if (seeds <= 10 || scene.theme.tabulated)
      chart.add("", scene.theme.series(trial->run).faded(0.3), Symbol::line, 1)
          .named(fmt::format("{}: seed {}", run_name(scene.scenario, trial->run), trial->seed))
          .with(trial->curve);
  }
  for (Index run = 0; run < scene.count(); ++run)
    add_spreads(chart, scene, run, std::ssize(curves[run]), spreads_of(curves[run], measure.worst));
  Figure figure = banded_figure(chart, scene, size);
  figure.progress = progress_of(parts);
  return figure;
}

}  // namespace saddle
