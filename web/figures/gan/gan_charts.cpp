#include "web/figures/gan/gan_charts.h"

#include <fmt/format.h>

#include "engine/families/gan/gan_spec.h"
#include "engine/studies/seeds.h"
#include "web/figures/shared/names.h"
#include "web/figures/shared/run_charts.h"
#include "web/plot/chart.h"

namespace saddle {
namespace {

/// A column of every run, by step or by seconds of computing, as the view says.
Chart training_chart(const Scene& scene, std::string_view column, Axis y) {
  Chart chart = run_chart(scene, column, std::move(y));
  if (!scene.view().seconds) return chart;
  chart.x = {"seconds of computing", {0, kAbsent}};
  for (Index run = 0; run < scene.count(); ++run) {
    const std::vector<float>& seconds = scene.frame(run).row_seconds;
    for (std::size_t row = 0; row < seconds.size(); ++row)
      chart.series[run].points[row].x() = seconds[row];
  }
  return chart;
}

/// At each step of the longest curve, the median. A run that diverged counts as the `worst` from
/// then on.
std::vector<Eigen::Vector2d> median_curve(const std::vector<std::vector<Eigen::Vector2d>>& curves,
                                          double worst) {
  if (curves.empty()) return {};
  std::vector<Eigen::Vector2d> median =
      std::ranges::max(curves, {}, [](const auto& curve) { return curve.size(); });
  for (std::size_t i = 0; i < median.size(); ++i) {
    std::vector<double> values;
    for (const auto& curve : curves) values.push_back(i < curve.size() ? curve[i].y() : worst);
    std::ranges::sort(values);
    median[i].y() = (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
  }
  return median;
}

Axis modes_axis(const Mixture& data) {
  return {.label = "modes",
          .range = {0, 1.05 * static_cast<double>(data.centres.cols())},
          .whole = true};
}

Axis divergence_axis() { return {"divergence, in bits", {0, 1}}; }

}  // namespace

Figure modes_figure(const Scene& scene, Point size) {
  return training_chart(scene, column::kModes, modes_axis(scene.game().as<GanSpec>().data))
      .figure(scene.theme, size);
}

Figure divergence_figure(const Scene& scene, Point size) {
  return training_chart(scene, column::kDivergence, divergence_axis()).figure(scene.theme, size);
}

Figure seeds_figure(const Scene& scene, Point size) {
  const Mixture& data = scene.game().as<GanSpec>().data;
  const Index seeds = scene.view().seeds;
  const std::string measure(data.has_modes ? column::kModes : column::kDivergence);
  const auto parts = scene.jobs.request_shares<Seeds>({measure, seeds}, Needs::numbers);
  Chart chart{{.label = "step", .range = {0, kAbsent}, .whole = true},
              data.has_modes ? modes_axis(data) : divergence_axis()};
  std::vector<const Seeds::Trial*> trials;
  for (const auto* part : parts) {
    for (const Seeds::Trial& trial : part->trials) trials.push_back(&trial);
  }
  std::ranges::sort(trials, {}, &Seeds::Trial::seed);
  std::vector<Series> medians;
  for (Index run = 0; run < scene.count(); ++run) {
    std::vector<std::vector<Eigen::Vector2d>> curves;
    for (const Seeds::Trial* trial : trials) {
      if (trial->run == run && trial->seed <= seeds)
        curves.push_back(chart.add("", scene.theme.series(run).faded(0.3), Symbol::line, 1)
                             .with(trial->curve)
                             .points);
    }
    medians.push_back(
        {fmt::format("{}: median of {}", run_name(scene.scenario, run), curves.size()),
         scene.theme.series(run), Symbol::line, 2.6F,
         median_curve(curves, data.has_modes ? 0 : 1)});
  }
  chart.series.append_range(medians);
  Figure figure = chart.figure(scene.theme, size);
  figure.progress = progress_of(parts);
  return figure;
}

Figure quality_figure(const Scene& scene, Point size) {
  return training_chart(scene, column::kQuality, {"good samples", {0, 1}})
      .figure(scene.theme, size);
}

Figure gan_losses_figure(const Scene& scene, Point size) {
  Chart chart = training_chart(scene, column::kGeneratorLoss, {"loss"});
  for (Series& series : training_chart(scene, column::kDiscriminatorLoss, {}).series) {
    chart.add("", series.colour, Symbol::dashes, 1.3F).points = std::move(series.points);
  }
  for (Series& series : chart.series) series.weight = 1.3F;
  chart.legend = run_legend(scene);
  chart.legend.append_range(Legend{{"generator", scene.theme.muted},
                                   {"discriminator", scene.theme.muted, Symbol::dashes}});
  return chart.figure(scene.theme, size);
}

}  // namespace saddle
