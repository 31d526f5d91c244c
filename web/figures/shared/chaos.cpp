#include "web/figures/shared/chaos.h"

#include <fmt/format.h>

#include "engine/rules/run_reader.h"
#include "engine/studies/chaos.h"
#include "engine/studies/section.h"
#include "web/figures/shared/run_charts.h"
#include "web/figures/shared/sweep_map.h"

namespace saddle {
namespace {

/// The early estimates are mostly the start's own, so the axis is not fitted to them.
void add_exponents(Chart& chart, const Scene& scene, Index run) {
  const auto& found = scene.jobs.request<LyapunovSeries>({run}, Needs::numbers, {scene.clock, run});
  Series early{.colour = scene.theme.series(run), .weight = 2, .fits = false};
  Series late{.colour = early.colour, .weight = 2};
  for (const Eigen::Vector2f& point : found.exponents) {
    const bool is_late = point.x() > scene.clock / 8;
    if (late.points.empty() && point.x() > scene.clock / 100)
      early.points.emplace_back(point.cast<double>());
    if (is_late) late.points.emplace_back(point.cast<double>());
    if (point.x() >= scene.clock) break;
  }
  if (late.points.empty()) late.points = early.points;
  late.label = run_name(scene.scenario, run) + (found.in_shares ? ", in shares" : "");
  late.listed = false;
  early.named(late.label + ", early");
  const std::string outcome = found.merged          ? ": nearby runs merge"
                              : found.diverged      ? ": diverged"
                              : late.points.empty() ? ""
                                                    : ": " + number_text(late.points.back().y(), 2);
  chart.legend.push_back({late.label + outcome, late.colour});
  chart.series.append_range(std::array{early, late});
}

std::vector<std::string> exponent_words(const LyapunovSweep::Outcome& outcome) {
  return {std::isnan(outcome.exponent) ? "diverged"
          : std::isinf(outcome.exponent)
              ? "nearby runs merge"
              : "exponent " + number_text(outcome.exponent, 2) +
                    (outcome.is_clear ? "" : ", too small to tell from 0")};
}

}  // namespace

bool has_lyapunov_exponent(const Scenario& scenario, Index run) {
  return objection_to(CostlyMeasure::lyapunov, scenario.runs()[run], scenario.context()).empty();
}

Figure lyapunov_figure(const Scene& scene, Point size) {
  Chart chart{clock_axis(scene), {"growth in a unit of time"}};
  chart.add("", scene.theme.faint, Symbol::line, 1).points = {{0, 0}, {scene.horizon, 0}};
  for (Index run = 0; run < scene.count(); ++run) {
    if (has_lyapunov_exponent(scene.scenario, run)) add_exponents(chart, scene, run);
  }
  if (scene.scenario.counts_steps()) return chart.figure(scene.theme, size);
  // On a regular orbit neighbours part only in proportion to t.
  Series& guide = chart.add("a regular orbit, about", scene.theme.muted, Symbol::dashes, 1.2F);
  guide.fits = guide.read = false;
  for (int k = 1; k <= 200; ++k) {
    const double t = scene.horizon * k / 200;
    guide.points.emplace_back(t, std::log1p(scene.width() * t / 20) / t);
  }
  return chart.figure(scene.theme, size);
}

Figure lyapunov_map_figure(const Scene& scene, Point size) {
  const Theme& theme = scene.theme;
  const Index run = *swept_run(scene.scenario, 2);
  const SweepMap<LyapunovSweep> sweep(scene, run);
  double reach = 0;
  bool diverged = false;
  for (const auto& cell : sweep.cells) {
    const auto [exponent, is_clear] = cell.outcome;
    diverged |= std::isnan(exponent);
    if (is_clear && std::isfinite(exponent)) reach = std::max(reach, std::abs(exponent));
  }
  const auto shade = [&](double share) {
    return theme.well.mixed(theme.series(share < 0 ? 0 : 1), std::min(std::abs(share), 1.0));
  };
  const auto colour = [&](const LyapunovSweep::Outcome& outcome) {
    return std::isnan(outcome.exponent) ? theme.muted
                                        : shade(outcome.is_clear ? outcome.exponent / reach : 0);
  };
  Figure figure{size};
  Box area = figure.bounds();
  if (reach > 0)
    draw_colour_key(figure, theme, area, "exponent " + number_text(-reach, 2),
                    number_text(reach, 2), [&](double share) { return shade(2 * share - 1); });
  Legend legend = sweep.blanks();
  if (diverged) legend.push_back({"diverged", theme.muted, Symbol::square});
  if (reach == 0 || size.y() > 300)
    legend.push_back({"too small to tell from 0", theme.well, Symbol::square});
  if (!legend.empty()) draw_legend(figure, theme, legend, area);
  sweep.draw(figure, area, colour, exponent_words, [](const LyapunovSweep::Outcome& outcome) {
    return Records::Cells{{"exponent", outcome.exponent}};
  });
  return figure;
}

std::optional<Index> sectioned_run(const Scenario& scenario) {
  if (scenario.game().freedom() < 3 || scenario.game().size() > 64) return std::nullopt;
  return first_run(scenario, [&](Index run) { return scenario.runs()[run].rule->is_continuous(); });
}

// The usual plane fixes the first coordinate. The axes are the next one, and another player's.
std::array<Index, 2> section_axes(const Scenario& scenario) {
  const std::vector<Coordinate> all = scenario.game().coordinates();
  const Index other = std::ranges::find(all, all.back().player, &Coordinate::player) - all.begin();
  std::array<Index, 2> axes{1, std::clamp<Index>(other + 1, 2, std::ssize(all) - 1)};
  for (std::size_t k = 0; const std::string& symbol : scenario.view().section.axes) {
    const auto named = std::ranges::find(all, symbol, &Coordinate::symbol);
    if (named != all.end()) axes[k] = named - all.begin();
    ++k;
  }
  return axes;
}

Figure section_figure(const Scene& scene, Point size) {
  const Index run = *sectioned_run(scene.scenario);
  const std::vector<Coordinate> coordinates = scene.game().coordinates();
  const std::array<Index, 2> axes = section_axes(scene.scenario);
  const auto axis = [&](Index k) {
    const Coordinate& coordinate = coordinates[axes[k]];
    return Axis{coordinate.name == coordinate.symbol
                    ? coordinate.name
                    : fmt::format("{}: {}", coordinate.symbol, coordinate.name)};
  };
  Chart chart{.x = axis(0), .y = axis(1), .square = true};
  std::vector<const Reported<PoincareSection>*> orbits;
  for (Index k = 0; k <= std::ssize(scene.view().orbits); ++k) {
    const auto& orbit = *orbits.emplace_back(&scene.jobs.request<PoincareSection>(
        {scene.scenario.runs()[run].json, k == 0 ? Json() : scene.view().orbits[k - 1],
         scene.view().section.plane, axes, scene.view().crossings},
        Needs::numbers, {.part = k}));
    if (!orbit.error.empty()) return message(scene.theme, size, "No section: " + orbit.error);
    chart
        .add(k == 0  ? "from the start"
             : k < 8 ? fmt::format("added orbit {}", k)
                     : "",
             scene.theme.series(run + k), Symbol::dot, size.y() > 300 ? 1.3F : 1)
        .named(k == 0 ? "" : fmt::format("added orbit {}", k))
        .with(orbit.points);
  }
  const auto is_empty = [](const Series& series) { return series.points.empty(); };
  if (progress_of(orbits) == 1 && std::ranges::all_of(chart.series, is_empty))
    return message(scene.theme, size,
                   fmt::format("No orbit rises through {}. Choose another plane, under Figures.",
                               orbits[0]->plane));
  if (scene.count() > 1) chart.legend.push_back({run_name(scene.scenario, run), Colour()});
  chart.legend.push_back({"rising through " + orbits[0]->plane, Colour()});
  Figure figure = chart.figure(scene.theme, size);
  figure.progress = progress_of(orbits);
  return figure;
}

}  // namespace saddle
