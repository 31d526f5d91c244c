#include "web/figures/shared/strategic_charts.h"

#include <fmt/format.h>

#include <ranges>

#include "engine/families/strategic/strategic_spec.h"
#include "engine/math/hermitian.h"
#include "web/figures/shared/run_charts.h"
#include "web/plot/chart.h"

namespace saddle {
namespace {

/// The coordinates of the run in focus. Colour tells them apart, and dashes the second player.
Figure coordinates_chart(const Scene& scene, Point size, std::string_view prefix) {
  const GameSpec& game = scene.game();
  const Table& series = scene.focused().series;
  const bool quantum = game.can.basis_free;
  Chart chart{focus_axis(scene, size, prefix.empty()),
              {quantum ? "expectation" : "share", {quantum ? -1.0 : 0.0, 1}}};
  std::vector<Index> counts(game.count());
  for (const auto& [column, name, player, range, symbol] : game.coordinates()) {
    const Index n = game.as<StrategicSpec>().dimensions[player];
    const Index first = game.count() > 2 ? player * (range.low < 0 ? 3 : n) : 0;
    const Colour colour = scene.theme.series(counts[player]++ + first + scene.count());
    const bool second = game.count() == 2 && player == 1;
    chart.add(name, colour, second ? Symbol::dashes : Symbol::line, 1.4F)
        .with(series, scene.clock_column(), std::string(prefix) + column);
  }
  if (series.rows() > 0 && chart.series[0].points.empty())
    return message(scene.theme, size, "Time averages are charted for up to 32 coordinates.");
  return chart.figure(scene.theme, size);
}

/// A measure of each player, in the run in focus.
Chart players_chart(const Scene& scene, Point size, std::string_view measure, Axis y) {
  Chart chart{focus_axis(scene, size, true), std::move(y)};
  for (int player = 0; player < scene.game().count(); ++player) {
    chart.add(scene.game().players[player], scene.theme.series(player + scene.count()))
        .with(scene.focused().series, scene.clock_column(), numbered(measure, player));
  }
  return chart;
}

}  // namespace

Figure strategies_figure(const Scene& scene, Point size) {
  return coordinates_chart(scene, size, "");
}
Figure averages_figure(const Scene& scene, Point size) {
  return coordinates_chart(scene, size, column::kAverage);
}

std::optional<Figure> without_equilibrium(const Scene& scene, Point size) {
  if (scene.analysis.findings.equilibrium() != nullptr) return std::nullopt;
  if (scene.analysis.done)
    return message(scene.theme, size, "This needs a zero-sum game in which players meet in pairs.");
  Figure figure = message(scene.theme, size, "Finding the equilibrium…");
  figure.progress = scene.analysis.progress.value_or(0);
  return figure;
}

Figure relative_entropy_figure(const Scene& scene, Point size) {
  if (const auto excuse = without_equilibrium(scene, size)) return *excuse;
  Chart chart = run_chart(scene, column::kRelativeEntropy, {"H, in nats", {0, kAbsent}});
  for (Series& run : chart.series) {
    if (!run.points.empty() && !(run.points.back().y() < 1e30)) run.label += ", now infinite";
  }
  return chart.figure(scene.theme, size);
}

Figure coupling_figure(const Scene& scene, Point size) {
  if (const auto excuse = without_equilibrium(scene, size)) return *excuse;
  Chart chart = run_chart(scene, column::kCoupling, {"Fenchel coupling", {0, kAbsent}});
  for (Index run = 0; run < scene.count(); ++run) {
    if (scene.scenario.runs()[run].scoring.regularizer.is_entropy())
      chart.series[run].with(scene.frame(run).series, scene.clock_column(),
                             column::kRelativeEntropy);
  }
  return chart.figure(scene.theme, size);
}

Figure entropy_shares_figure(const Scene& scene, Point size) {
  if (const auto excuse = without_equilibrium(scene, size)) return *excuse;
  Chart chart{focus_axis(scene, size, true), {"nats", {0, kAbsent}}};
  const Table& series = scene.focused().series;
  chart.add("H", scene.theme.series(scene.scenario.focus()), Symbol::line, 2.2F)
      .with(series, scene.clock_column(), column::kRelativeEntropy);
  for (int player = 0; player < scene.game().count(); ++player) {
    chart
        .add(scene.game().players[player], scene.theme.series(player + scene.count()), Symbol::line,
             1.3F)
        .with(series, scene.clock_column(), numbered(column::kRelativeEntropy, player));
  }
  return chart.figure(scene.theme, size);
}

Figure gap_figure(const Scene& scene, Point size) {
  Chart chart = residual_chart(scene, column::kGap, "gap", true);
  for (Index run = 0; run < scene.count(); ++run) {
    chart.add("", scene.theme.series(run), Symbol::dashes, 1.3F)
        .named(run_label(scene, run) + ": of the average")
        .with(scene.frame(run).series, scene.clock_column(), column::kAverageGap);
  }
  for (const Series& run : chart.series | std::views::take(scene.count()))
    chart.legend.push_back({run.label, run.colour});
  chart.legend.push_back({"of the average", scene.theme.muted, Symbol::dashes});
  return chart.figure(scene.theme, size);
}

Figure purity_figure(const Scene& scene, Point size) {
  return players_chart(scene, size, column::kPurity, {"Tr ρ²", {0, 1}}).figure(scene.theme, size);
}
Figure entropy_figure(const Scene& scene, Point size) {
  return players_chart(scene, size, column::kEntropy, {"entropy, in nats", {0, kAbsent}})
      .figure(scene.theme, size);
}

Figure payoffs_figure(const Scene& scene, Point size) {
  Chart chart = scene.game().count() == 1
                    ? run_chart(scene, numbered(column::kPayoff, 0), {"mean payoff"})
                    : players_chart(scene, size, column::kPayoff, {"payoff"});
  chart.scale = scene.width();
  return chart.figure(scene.theme, size);
}

Chart regrets_chart(const Scene& scene, Axis y, double (*combine)(double, double), bool log_time) {
  Chart chart = run_chart(scene, numbered(column::kRegret, 0), std::move(y), log_time);
  chart.scale = scene.width();
  for (int player = 0; player < scene.game().count(); ++player) {
    const Chart own = run_chart(scene, numbered(column::kRegret, player), {});
    for (Index run = 0; run < scene.count(); ++run) {
      chart.series[run].skipped.clear();
      for (std::size_t i = 0; Eigen::Vector2d& point : chart.series[run].points)
        point.y() = combine(own.series[run].points[i++].y(), player == 0 ? 0 : point.y());
    }
  }
  return chart;
}

Figure regret_figure(const Scene& scene, Point size) {
  return regrets_chart(scene, {"mean regret"}, [](double a, double b) { return a + b; })
      .figure(scene.theme, size);
}

}  // namespace saddle
