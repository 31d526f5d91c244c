#include "web/figures/gan/training_sweeps.h"

#include <fmt/format.h>

#include "engine/families/gan/gan_spec.h"
#include "engine/studies/training_sweep.h"
#include "web/figures/gan/gan_charts.h"
#include "web/figures/shared/sweep_map.h"

namespace saddle {
namespace {

using Trained = TrainingSweep::Outcome;

/// What the GAN is judged by. A run that has diverged has the worst.
double score_of(const Trained& trained, const SeededMeasure& measure) {
  const double score = measure.column == column::kModes ? trained.modes : trained.divergence;
  return std::isnan(score) ? measure.worst : score;
}

std::vector<std::string> trained_words(const Trained& trained) {
  if (std::isnan(trained.divergence)) return {"diverged"};
  const std::string divergence = "JSD " + number_text(trained.divergence);
  if (std::isnan(trained.modes)) return {divergence};
  return {fmt::format("{} modes, quality {}, {}", trained.modes, number_text(trained.quality),
                      divergence)};
}

std::string at_cutoff(Step cutoff) { return " at step " + count_text(static_cast<double>(cutoff)); }

}  // namespace

Figure training_sweep_figure(const Scene& scene, Point size) {
  if (scene.game().blank) return message(scene.theme, size, "There is no data yet.");
  const SweepAxis x = *sweep_axis(scene.scenario, &SweepSpec::x);
  const std::vector<Index> runs = distinct_runs(scene.scenario, x);
  const Sweep<TrainingSweep> sweep(scene, x, std::nullopt, runs);
  const SeededMeasure measure = gan_measure(scene.game());
  Chart chart{axis_of(x), measure.axis};
  chart.y.label += at_cutoff(sweep.cutoff);
  std::vector<SweepTarget> targets;
  for (const Index run : runs) {
    Series curve{run_name(scene.scenario, run, x.setting), scene.theme.series(run)};
    for (const auto& cell : sweep.cells) {
      if (cell.run != run) continue;
      targets.push_back(
          {curve.points.emplace_back(sweep.across(cell), score_of(cell.outcome, measure)), run});
      curve.readings.push_back(trained_words(cell.outcome)[0]);
    }
    chart.add("", curve.colour, Symbol::dot, 3).points = curve.points;
    chart.series.push_back(std::move(curve));
  }
  return sweep.figure(chart, size, std::move(targets));
}

Figure training_map_figure(const Scene& scene, Point size) {
  const Theme& theme = scene.theme;
  if (scene.game().blank) return message(theme, size, "There is no data yet.");
  const SweepMap<TrainingSweep> sweep(scene, *swept_run(scene.scenario, 2));
  const SeededMeasure measure = gan_measure(scene.game());
  const bool modes = measure.column == column::kModes;
  const double best =
      modes ? static_cast<double>(scene.game().as<GanSpec>().data.centres.cols()) : 0;
  const auto shade = [&](double share) {
    return theme.series(0).mixed(theme.card, 0.92 * (1 - share));
  };
  Figure figure{size};
  Box area = figure.bounds();
  draw_colour_key(figure, theme, area, modes ? "0" : "JSD from 1",
                  (modes ? fmt::format("{} modes", best) : "to 0,") + at_cutoff(sweep.cutoff),
                  shade);
  draw_legend(figure, theme, sweep.blanks(), area);
  sweep.draw(
      figure, area,
      [&](const Trained& trained) {
        return shade((score_of(trained, measure) - measure.worst) / (best - measure.worst));
      },
      trained_words,
      [](const Trained& trained) {
        return Records::Cells{{"modes", trained.modes},
                              {"quality", trained.quality},
                              {"divergence", trained.divergence}};
      });
  return figure;
}

}  // namespace saddle
