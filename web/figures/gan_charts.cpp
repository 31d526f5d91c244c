#include <format>

#include "engine/simulation/observer.h"
#include "web/figures/catalogue.h"
#include "web/figures/chart.h"

namespace saddle {
namespace {

/// A column of every run, by step or by seconds of computing, as the view says.
Chart training_chart(const Scene& scene, std::string_view column, Axis y) {
  Chart chart = run_chart(scene, column, std::move(y));
  if (!scene.scenario.view("seconds")) return chart;
  chart.x = {"seconds of computing", {0, kAbsent}};
  for (Index run = 0; run < scene.count(); ++run) {
    const Table seconds = scene.runs[run]->table("seconds");
    for (Index row = 0; row < seconds.rows(); ++row)
      chart.series[run].points[row].x() = seconds(row, 0);
  }
  return chart;
}

/// At each step of the longest curve, the median. A run that diverged counts as 0 from then on.
std::vector<Eigen::Vector2d> median_curve(const std::vector<std::vector<Eigen::Vector2d>>& curves) {
  if (curves.empty()) return {};
  std::vector<Eigen::Vector2d> median =
      std::ranges::max(curves, {}, [](const auto& curve) { return curve.size(); });
  for (std::size_t i = 0; i < median.size(); ++i) {
    std::vector<double> values;
    for (const auto& curve : curves) values.push_back(i < curve.size() ? curve[i].y() : 0);
    std::ranges::sort(values);
    median[i].y() = (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
  }
  return median;
}

}  // namespace

Figure modes_figure(const Scene& scene, Point size) {
  const auto modes = static_cast<double>(scene.game().gan().data.centres.cols());
  return training_chart(scene, "modes",
                        {.label = "modes", .range = {0, 1.05 * modes}, .whole = true})
      .figure(scene.theme, size);
}

Figure seeds_figure(const Scene& scene, Point size) {
  const Mixture& data = scene.game().gan().data;
  const Index seeds = scene.scenario.view("seeds");
  const auto parts = scene.in_parts(
      {{"job", "seeds"}, {"seeds", seeds}, {"measure", data.counts_modes ? "modes" : "quality"}},
      Needs::numbers);
  const double most = data.counts_modes ? static_cast<double>(data.centres.cols()) : 1;
  Chart chart{{.label = "step", .range = {0, kAbsent}, .whole = true},
              {.label = data.counts_modes ? "modes" : "good samples",
               .range = {0, 1.05 * most},
               .whole = data.counts_modes}};
  std::vector<Series> medians;
  for (Index run = 0; run < scene.count(); ++run) {
    std::vector<std::vector<Eigen::Vector2d>> curves;
    for (Index seed = 0; seed < seeds; ++seed) {
      for (const Packet* part : parts) {
        const Table curve = part->table(numbered(numbered("run", run), seed));
        if (curve.rows() > 0)
          chart.add("", scene.theme.series(run).faded(0.3), Symbol::line, 1).points =
              curves.emplace_back(points_of(curve));
      }
    }
    medians.push_back(
        {std::format("{}: median of {}", run_name(scene.scenario, run), curves.size()),
         scene.theme.series(run), Symbol::line, 2.6F, median_curve(curves)});
  }
  chart.series.append_range(medians);
  Figure figure = chart.figure(scene.theme, size);
  figure.progress = progress_of(parts);
  return figure;
}

Figure quality_figure(const Scene& scene, Point size) {
  return training_chart(scene, "quality", {"good samples", {0, 1}}).figure(scene.theme, size);
}

Figure gan_losses_figure(const Scene& scene, Point size) {
  Chart chart = training_chart(scene, "generatorLoss", {"loss"});
  for (Series& series : training_chart(scene, "discriminatorLoss", {}).series) {
    chart.add("", series.colour, Symbol::dashes, 1.3F).points = std::move(series.points);
  }
  for (Series& series : chart.series) series.weight = 1.3F;
  chart.legend = run_legend(scene);
  chart.legend.append_range(Legend{{"generator", scene.theme.muted},
                                   {"discriminator", scene.theme.muted, Symbol::dashes}});
  return chart.figure(scene.theme, size);
}

}  // namespace saddle
