#include "web/figures/quantum/theorems.h"

#include <fmt/format.h>

#include "engine/rules/catalogue.h"
#include "engine/studies/flow_limit.h"
#include "engine/studies/returns.h"
#include "web/figures/shared/names.h"
#include "web/figures/shared/run_charts.h"
#include "web/figures/shared/strategic_charts.h"
#include "web/plot/chart.h"

// Figures that each test one claim of Jain, Piliouras and Sim (2022).
namespace saddle {
namespace {

std::optional<Figure> without_mixed_equilibrium(const Scene& scene, Point size) {
  if (auto excuse = without_equilibrium(scene, size)) return excuse;
  if (scene.analysis.findings.equilibrium()->fully_mixed) return std::nullopt;
  return message(scene.theme, size,
                 "No equilibrium of this game is fully mixed, so this result does not apply.");
}

const Reported<FlowLimit>& limit_of(const Scene& scene) {
  return scene.jobs.request<FlowLimit>({scene.analysis.findings.reference()}, Needs::numbers);
}

/// Values against the step, on log axes, beside a line of slope 1 through the finest point.
Chart against_step(const Scene& scene, const Curve& values, const std::string& label) {
  Chart chart{{.label = "step μ", .log = true}, {.label = label, .log = true}};
  const std::string name(simultaneous_rule().name({scene.game().can}));
  const auto points = chart.add(name, scene.theme.series(1), Symbol::dot, 3.2F).with(values).points;
  if (points.empty()) return chart;
  Series& guide = chart.add("in proportion to μ", scene.theme.muted, Symbol::dashes, 1.2F);
  guide.points = {points.back(), points.back() * (points.front().x() / points.back().x())};
  guide.fits = false;
  return chart;
}

}  // namespace

Figure flow_limit_figure(const Scene& scene, Point size) {
  const auto& limit = limit_of(scene);
  Figure figure{size};
  Box area = figure.bounds();
  if (size.x() > 520) {
    Chart orbits{{"time t", {0, kAbsent}}, {coordinate_name(scene.game(), limit.column)}};
    for (Index k = 0; k < std::ssize(limit.orbits); ++k) {
      orbits
          .add("μ = " + number_text(limit.distances[k].x(), 2),
               scene.theme.series(1).mixed(scene.theme.card, 0.66 - 0.22 * static_cast<double>(k)),
               Symbol::line, 1.5F)
          .with(limit.orbits[k]);
    }
    orbits.add("flow", scene.theme.series(0), Symbol::line, 2.4F).with(limit.flow);
    orbits.draw(figure, scene.theme, area.cut_left(0.58F * size.x()));
  }
  against_step(scene, limit.distances, "distance from the flow").draw(figure, scene.theme, area);
  figure.progress = limit.progress.value_or(0);
  return figure;
}

Figure entropy_rate_figure(const Scene& scene, Point size) {
  if (const auto excuse = without_mixed_equilibrium(scene, size)) return *excuse;
  const auto& limit = limit_of(scene);
  Figure figure = against_step(scene, limit.entropy_rates, "mean ΔH/μ").figure(scene.theme, size);
  figure.progress = limit.progress.value_or(0);
  return figure;
}

Figure entropy_change_figure(const Scene& scene, Point size) {
  if (const auto excuse = without_mixed_equilibrium(scene, size)) return *excuse;
  const auto has_change = [&](Index run) {
    return scene.frame(run).series.column(column::kChange) >= 0;
  };
  Index run = scene.scenario.focus();
  for (Index other = 0; other < scene.count() && !has_change(run); ++other) run = other;
  if (!has_change(run))
    return message(scene.theme, size,
                   "Add a run of plain MMWU, with no changes on the way, to see how each of its "
                   "steps changes H.");

  const Table& series = scene.frame(run).series;
  // The bounds can be a thousand times the change, so the axis is fitted without them.
  Chart chart{clock_axis(scene), {"ΔH in one step", {0, kAbsent}}};
  const std::string_view clock = scene.clock_column();
  for (const auto& [name, bound] :
       {std::pair{"upper", column::kChangeUpper}, {"lower", column::kChangeLower}}) {
    const std::string label =
        fmt::format("{} bound (3.4), now {}", name, number_text(series.last(bound), 2));
    chart.add(label, scene.theme.faint, Symbol::line, 1.2F).with(series, clock, bound).fits = false;
  }
  chart.add("measured", scene.theme.series(run), Symbol::line, 3)
      .with(series, clock, column::kChange);
  chart.add("identity (3.3)", scene.theme.ink, Symbol::dashes, 1.1F)
      .with(series, clock, column::kChangeIdentity);
  return chart.figure(scene.theme, size);
}

Figure returns_figure(const Scene& scene, Point size) {
  const Index focus = scene.scenario.focus();
  Series marked{"record returns", scene.theme.ink, Symbol::ring, 4};
  for (const auto& [moment, distance] :
       scene.jobs.request<RecordReturns>({focus}, Needs::numbers, {scene.clock}).records) {
    if (moment <= scene.clock * (1 + 1e-6)) marked.points.emplace_back(moment, distance);
  }

  Chart chart{clock_axis(scene), {"distance to the start", {0, kAbsent}}};
  const double within = scene.view().within;
  chart.add(run_label(scene, focus), scene.theme.series(focus), Symbol::line, 1.2F)
      .with(scene.focused().series, scene.clock_column(), column::kDistance);
  chart.add("within " + number_text(within), scene.theme.muted, Symbol::dashes, 1).points = {
      {0, within}, {scene.horizon, within}};
  chart.series.back().fits = chart.series.back().read = false;
  chart.series.push_back(marked);
  return chart.figure(scene.theme, size);
}

}  // namespace saddle
