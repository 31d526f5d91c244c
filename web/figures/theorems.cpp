#include <format>

#include "engine/jobs/reports.h"
#include "engine/rules/catalogue.h"
#include "engine/simulation/observer.h"
#include "web/figures/catalogue.h"
#include "web/figures/chart.h"

// Figures that each test one claim of Jain, Piliouras and Sim (2022).
namespace saddle {
namespace {

std::optional<Figure> without_mixed_equilibrium(const Scene& scene, Point size) {
  if (auto excuse = without_equilibrium(scene, size)) return excuse;
  if (scene.analysis->head["findings"]["fullyMixed"]) return std::nullopt;
  return message(scene, size,
                 "No equilibrium of this game is fully mixed, so this result does not apply.");
}

const char* stepped_name(const Scene& scene) {
  return scene.scenario.kind() == Kind::quantum ? "MMWU" : "MWU";
}

const Packet& limit_of(const Scene& scene) {
  return scene.jobs.request(
      {{"job", "limit"}, {"reference", scene.analysis->head.value("reference", Json::array())}},
      Needs::numbers);
}

/// A column against the step, on log axes, beside a line of slope 1 through its finest point.
Chart against_step(const Scene& scene, const Table& limit, const char* column,
                   const std::string& label) {
  Chart chart{{.label = "step μ", .log = true}, {.label = label, .log = true}};
  const auto points = chart.add(stepped_name(scene), scene.theme.series(1), Symbol::dot, 3.2F)
                          .with(limit, "step", column)
                          .points;
  if (points.empty()) return chart;
  Series& guide = chart.add("in proportion to μ", scene.theme.muted, Symbol::dashes, 1.2F);
  guide.points = {points.back(), points.back() * (points.front().x() / points.back().x())};
  guide.fits = false;
  return chart;
}

/// The clouds take the step of the first stepped run.
double cloud_step(const Scene& scene) {
  for (const Json& run : scene.scenario.runs()) {
    if (rule_of(run).motion == Motion::stepped)
      return std::min(run["step"].get<double>(), three_digits(20 / scene.width()));
  }
  return three_digits(0.3 / scene.width());
}

const Packet& clouds_of(const Scene& scene) {
  const double step = cloud_step(scene);
  return scene.jobs.request(
      {{"job", "cloud"}, {"step", step}}, Needs::numbers,
      std::floor(scene.scenario.counts_steps() ? scene.clock : scene.clock / step + 1e-9));
}

/// The cloud's colour matches that of a run of the same rule, if there is one.
Colour cloud_colour(const Scene& scene, Index cloud) {
  for (Index run = 0; run < scene.count(); ++run) {
    if (scene.scenario.runs()[run]["rule"] == kCloudRules[cloud].id) return scene.theme.series(run);
  }
  return scene.theme.series(scene.count() + cloud);
}

}  // namespace

Figure flow_limit_figure(const Scene& scene, Point size) {
  const Packet& limit = limit_of(scene);
  const Table steps = limit.table("limit");
  Figure figure{size};
  Box area = figure.bounds();
  if (size.x() > 520) {
    Chart orbits{{"time t", {0, kAbsent}},
                 {coordinate_name(scene.game(), limit.head.value("coordinate", ""))}};
    for (Index k = 0; k < std::min<Index>(steps.rows(), 4); ++k) {
      orbits
          .add("μ = " + number_text(steps(k, 0), 2),
               scene.theme.series(1).mixed(scene.theme.card, 0.66 - 0.22 * static_cast<double>(k)),
               Symbol::line, 1.5F)
          .with(limit.table(numbered("orbit", k)), "time", "value");
    }
    orbits.add("flow", scene.theme.series(0), Symbol::line, 2.4F)
        .with(limit.table("flow"), "time", "value");
    orbits.draw(figure, scene.theme, area.cut_left(0.58F * size.x()));
  }
  against_step(scene, steps, "distance", "distance from the flow").draw(figure, scene.theme, area);
  figure.progress = limit.head.value("progress", 0.0);
  return figure;
}

Figure entropy_rate_figure(const Scene& scene, Point size) {
  if (const auto excuse = without_mixed_equilibrium(scene, size)) return *excuse;
  const Packet& limit = limit_of(scene);
  Figure figure =
      against_step(scene, limit.table("limit"), "rate", "mean ΔH/μ").figure(scene.theme, size);
  figure.progress = limit.head.value("progress", 0.0);
  return figure;
}

Figure entropy_change_figure(const Scene& scene, Point size) {
  if (const auto excuse = without_mixed_equilibrium(scene, size)) return *excuse;
  const auto has_change = [&](Index run) {
    return scene.runs[run]->table("series").column("change") >= 0;
  };
  Index run = scene.scenario.focus();
  for (Index other = 0; other < scene.count() && !has_change(run); ++other) run = other;
  if (!has_change(run))
    return message(scene, size, "Add a run of plain MMWU to see how each of its steps changes H.");

  const Table series = scene.runs[run]->table("series");
  Chart chart{clock_axis(scene), {"ΔH in one step"}};
  const char* clock = scene.clock_column();
  chart.add("bounds (3.4)", scene.theme.faint, Symbol::line, 1.2F)
      .with(series, clock, "changeUpper");
  chart.add("lower bound", scene.theme.faint, Symbol::line, 1.2F)
      .with(series, clock, "changeLower")
      .listed = false;
  chart.add("measured", scene.theme.series(run), Symbol::line, 3).with(series, clock, "change");
  chart.add("identity (3.3)", scene.theme.ink, Symbol::dashes, 1.1F)
      .with(series, clock, "changeIdentity");
  return chart.figure(scene.theme, size);
}

Figure cloud_figure(const Scene& scene, Point size) {
  const Packet& clouds = clouds_of(scene);
  Figure figure{size};
  double reach = 1;
  for (const CloudRule& rule : kCloudRules) {
    for (const auto& point : points_of(clouds.table(std::format("{}.points", rule.id))))
      reach = std::max(reach, point.cwiseAbs().maxCoeff());
  }
  // The range grows in steps, from one that holds the flow's whole orbit.
  reach = 2.5 * std::exp2(std::max(0.0, std::ceil(2 * std::log2(reach / 2.5)) / 2));
  const bool apart = size.x() > 520;
  const Chart blank{.x = {"A′₂₂, " + scene.game().players[0], {-reach, reach}},
                    .y = {"B′₂₂, " + scene.game().players[1], {-reach, reach}},
                    .series = {{apart ? "" : "at the start", scene.theme.faint.faded(0.4),
                                Symbol::dot, 1.3F, points_of(clouds.table("flow.first"))}},
                    .square = true};
  Chart together = blank;
  for (Index i = 0; i < 3; ++i) {
    const CloudRule& rule = kCloudRules[i];
    Chart alone = blank;
    (apart ? alone : together)
        .add(apart ? "" : rule.label, cloud_colour(scene, i).faded(0.75), Symbol::dot, 1.2F)
        .points = points_of(clouds.table(std::format("{}.points", rule.id)));
    if (!apart) continue;
    const Box box = alone
                        .draw(figure, scene.theme,
                              Box::at({static_cast<float>(i) * size.x() / 3, 40},
                                      {size.x() / 3, size.y() - 40}))
                        .box();
    figure.add(Label{rule.label,
                     {box.centre().x(), box.low.y() - 32},
                     kCentred,
                     cloud_colour(scene, i),
                     Type::strong});
    figure.add(Label{"volume × " + number_text(clouds.table(rule.id).last("volume"), 4),
                     {box.centre().x(), box.low.y() - 13},
                     kCentred,
                     scene.theme.muted,
                     Type::body});
  }
  return apart ? figure : together.figure(scene.theme, size);
}

Figure volume_figure(const Scene& scene, Point size) {
  const Packet& clouds = clouds_of(scene);
  const double end = scene.horizon * (scene.scenario.counts_steps() ? cloud_step(scene) : 1);
  Chart chart{{std::format("time t, at μ = {}", number_text(cloud_step(scene))), {0, end}},
              {.label = "volume, as a multiple", .range = {0.5, kAbsent}, .log = true}};
  for (Index i = 0; i < 3; ++i) {
    chart
        .add(kCloudRules[i].label, cloud_colour(scene, i), i == 1 ? Symbol::dashes : Symbol::line,
             2.2F)
        .with(clouds.table(kCloudRules[i].id), "time", "volume");
  }
  return chart.figure(scene.theme, size);
}

Figure returns_figure(const Scene& scene, Point size) {
  const Index focus = scene.scenario.focus();
  const Table records =
      scene.jobs.request({{"job", "records"}, {"focus", focus}}, Needs::numbers, scene.clock)
          .table("records");
  Series marked{"record returns", scene.theme.ink, Symbol::ring, 4};
  std::erase_if(marked.with(records, "moment", "distance").points,
                [&](const auto& point) { return point.x() > scene.clock * (1 + 1e-6); });

  Chart chart{clock_axis(scene), {"distance to the start", {0, kAbsent}}};
  const double within = scene.scenario.view("within");
  chart.add(run_name(scene.scenario, focus), scene.theme.series(focus), Symbol::line, 1.2F)
      .with(scene.focused().table("series"), scene.clock_column(), "distance");
  chart.add("", scene.theme.muted, Symbol::dashes, 1).points = {{0, within},
                                                                {scene.horizon, within}};
  chart.series.back().fits = false;
  chart.series.push_back(marked);
  return chart.figure(scene.theme, size);
}

}  // namespace saddle
