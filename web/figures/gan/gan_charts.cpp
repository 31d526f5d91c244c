#include "web/figures/gan/gan_charts.h"

#include "engine/families/gan/gan_spec.h"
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

SeededMeasure gan_measure(const GameSpec& game) {
  const Mixture& data = game.as<GanSpec>().data;
  if (data.has_modes) return {std::string(column::kModes), modes_axis(data), 0};
  return {std::string(column::kDivergence), divergence_axis(), 1};
}

Figure quality_figure(const Scene& scene, Point size) {
  return training_chart(scene, column::kQuality, {"good samples", {0, 1}})
      .figure(scene.theme, size);
}

Figure gan_losses_figure(const Scene& scene, Point size) {
  Chart chart = training_chart(scene, column::kGeneratorLoss, {"loss"});
  for (Series& series : chart.series) series.named(series.label + ": generator");
  for (Series& series : training_chart(scene, column::kDiscriminatorLoss, {}).series) {
    chart.add("", series.colour, Symbol::dashes, 1.3F)
        .named(series.label + ": discriminator")
        .points = std::move(series.points);
  }
  for (Series& series : chart.series) series.weight = 1.3F;
  chart.legend = run_legend(scene);
  chart.legend.append_range(Legend{{"generator", scene.theme.muted},
                                   {"discriminator", scene.theme.muted, Symbol::dashes}});
  return chart.figure(scene.theme, size);
}

}  // namespace saddle
