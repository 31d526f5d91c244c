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

}  // namespace

Figure modes_figure(const Scene& scene, Point size) {
  const auto modes = static_cast<double>(scene.game().gan().data.centres.cols());
  return training_chart(scene, "modes",
                        {.label = "modes", .range = {0, 1.05 * modes}, .whole = true})
      .figure(scene.theme, size);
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
