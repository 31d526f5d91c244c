#include "web/figures/quantum/theorems.h"

#include <fmt/format.h>

#include "engine/math/hermitian.h"
#include "engine/rules/catalogue.h"
#include "engine/studies/cloud.h"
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

/// The clouds take the step of the first stepped run.
double cloud_step(const Scene& scene) {
  for (const RunSpec& run : scene.scenario.runs()) {
    if (run.rule->motion == Motion::stepped)
      return std::min(run.step.size, three_digits(20 / scene.width()));
  }
  return three_digits(0.3 / scene.width());
}

const Reported<Clouds>& clouds_of(const Scene& scene) {
  const double step = cloud_step(scene);
  return scene.jobs.request<Clouds>(
      {step}, Needs::numbers,
      {std::floor(scene.scenario.counts_steps() ? scene.clock : scene.clock / step + 1e-9)});
}

std::string cloud_name(const Scene& scene, Index cloud) {
  const RuleInfo& rule = *Clouds::rules()[cloud];
  return std::string(rule.is_continuous() ? "Flow" : rule.name({scene.game().can}));
}

/// One of a player's Hermitian coordinates, as an entry of its canonical score.
std::string entry_name(const GameSpec& game, int player, Index coordinate) {
  const Index n = game.as<StrategicSpec>().dimensions[player];
  const auto entry = [&](Index row, Index column) {
    return fmt::format("{}′({}, {}), {}", "AB"[player], row + 1, column + 1, game.players[player]);
  };
  if (coordinate < n) return entry(coordinate, coordinate);
  Index column = n - 1;
  while (off_diagonal_index(n, 0, column) > coordinate) --column;
  const Index within = coordinate - off_diagonal_index(n, 0, column);
  return (within % 2 == 0 ? "√2 Re " : "√2 Im ") + entry(within / 2, column);
}

/// The cloud's colour matches that of a run of the same rule, if there is one.
Colour cloud_colour(const Scene& scene, Index cloud) {
  for (Index run = 0; run < scene.count(); ++run) {
    if (scene.scenario.runs()[run].rule == Clouds::rules()[cloud]) return scene.theme.series(run);
  }
  return scene.theme.series(scene.count() + cloud);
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
                   "Add a run of plain MMWU to see how each of its steps changes H.");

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

Figure cloud_figure(const Scene& scene, Point size) {
  const auto& [entries, clouds] = static_cast<const Clouds::Report&>(clouds_of(scene));
  Figure figure{size};
  double reach = 1;
  for (const Clouds::Cloud& cloud : clouds) {
    for (const Eigen::Vector2f& point : cloud.points)
      reach = std::max<double>(reach, point.cwiseAbs().maxCoeff());
  }
  // The range grows in steps, from one that holds the flow's whole orbit.
  reach = 2.5 * std::exp2(std::max(0.0, std::ceil(2 * std::log2(reach / 2.5)) / 2));
  const bool apart = size.x() > 520;
  Chart blank{.x = {entry_name(scene.game(), 0, entries[0]), {-reach, reach}},
              .y = {entry_name(scene.game(), 1, entries[1]), {-reach, reach}},
              .square = true};
  blank.add(apart ? "" : "at the start", scene.theme.faint.faded(0.4), Symbol::dot, 1.3F)
      .with(clouds[0].first_points);
  Chart together = blank;
  for (Index i = 0; i < 3; ++i) {
    Chart alone = blank;
    (apart ? alone : together)
        .add(apart ? "" : cloud_name(scene, i), cloud_colour(scene, i).faded(0.75), Symbol::dot,
             1.2F)
        .with(clouds[i].points);
    if (!apart) continue;
    const Box box = alone
                        .draw(figure, scene.theme,
                              Box::at({static_cast<float>(i) * size.x() / 3, 40},
                                      {size.x() / 3, size.y() - 40}))
                        .box();
    figure.add(Label{cloud_name(scene, i),
                     {box.centre().x(), box.low.y() - 32},
                     kCentred,
                     cloud_colour(scene, i),
                     TextStyle::strong});
    figure.add(Label{
        "volume × " +
            number_text(clouds[i].volumes.empty() ? kAbsent : clouds[i].volumes.back().y(), 4),
        {box.centre().x(), box.low.y() - 13},
        kCentred,
        scene.theme.muted,
        TextStyle::body});
  }
  return apart ? figure : together.figure(scene.theme, size);
}

Figure volume_figure(const Scene& scene, Point size) {
  const auto& clouds = clouds_of(scene).clouds;
  const double end = scene.horizon * (scene.scenario.counts_steps() ? cloud_step(scene) : 1);
  Chart chart{{fmt::format("time t, at μ = {}", number_text(cloud_step(scene))), {0, end}},
              {.label = "volume, as a multiple", .range = {0.5, kAbsent}, .log = true}};
  for (Index i = 0; i < 3; ++i) {
    chart
        .add(cloud_name(scene, i), cloud_colour(scene, i), i == 1 ? Symbol::dashes : Symbol::line,
             2.2F)
        .with(clouds[i].volumes);
  }
  if (clouds[0].volumes.size() == 1)
    chart.legend.push_back({"first measured after 10 steps", Colour()});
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
