#include "web/figures/shared/clouds.h"

#include <fmt/format.h>

#include "engine/families/strategic/classical_spec.h"
#include "engine/math/hermitian.h"
#include "engine/studies/cloud.h"
#include "web/plot/chart.h"

namespace saddle {
namespace {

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
  const RuleInfo& rule = *Clouds::rules(scene.game())[cloud];
  return std::string(rule.is_continuous() ? "Replicator" : rule.name({scene.game().can}));
}

/// One of a player's coordinates, as an entry of its canonical score.
std::string entry_name(const GameSpec& game, int player, Index coordinate) {
  if (game.can.shares) {
    const auto& names = game.as<ClassicalSpec>().strategies[player];
    return fmt::format("log({}/{}), {}", names[coordinate], names[0], game.players[player]);
  }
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

/// The cloud's colour matches that of a plain run of the same rule, if there is one.
Colour cloud_colour(const Scene& scene, Index cloud) {
  for (Index run = 0; run < scene.count(); ++run) {
    const RunSpec& spec = scene.scenario.runs()[run];
    if (spec.rule == Clouds::rules(scene.game())[cloud] && spec.scoring.is_plain() &&
        spec.players.empty())
      return scene.theme.series(run);
  }
  return scene.theme.series(scene.count() + cloud);
}

}  // namespace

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
  const Index count = std::ssize(Clouds::rules(scene.game()));
  const float width = size.x() / static_cast<float>(count);
  const bool apart = size.x() > 520;
  Chart blank{.x = {entry_name(scene.game(), 0, entries[0]), {-reach, reach}},
              .y = {entry_name(scene.game(), std::min(scene.game().count() - 1, 1), entries[1]),
                    {-reach, reach}},
              .square = true};
  blank.add(apart ? "" : "at the start", scene.theme.faint.faded(0.4), Symbol::dot, 1.3F)
      .named("at the start")
      .with(clouds[0].first_points);
  Chart together = blank;
  for (Index i = 0; i < count; ++i) {
    Chart alone = blank;
    blank.series[0].name.clear();
    (apart ? alone : together)
        .add(apart ? "" : cloud_name(scene, i), cloud_colour(scene, i).faded(0.75), Symbol::dot,
             1.2F)
        .named(cloud_name(scene, i))
        .with(clouds[i].points);
    if (!apart) continue;
    const Box box = alone
                        .draw(figure, scene.theme,
                              Box::at({static_cast<float>(i) * width, 40}, {width, size.y() - 40}))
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
  const Index count = std::ssize(Clouds::rules(scene.game()));
  const double end = scene.horizon * (scene.scenario.counts_steps() ? cloud_step(scene) : 1);
  Chart chart{{fmt::format("time t, at μ = {}", number_text(cloud_step(scene))), {0, end}},
              {.label = "volume, as a multiple", .range = {0.5, kAbsent}, .log = true}};
  for (Index i = 0; i < count; ++i) {
    chart
        .add(cloud_name(scene, i), cloud_colour(scene, i),
             i == 1 && count > 2 ? Symbol::dashes : Symbol::line, 2.2F)
        .with(clouds[i].volumes);
  }
  if (clouds[0].volumes.size() == 1)
    chart.legend.push_back({"first measured after 10 steps", Colour()});
  return chart.figure(scene.theme, size);
}

}  // namespace saddle
