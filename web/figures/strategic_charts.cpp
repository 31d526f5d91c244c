#include <format>

#include "engine/math/hermitian.h"
#include "engine/simulation/observer.h"
#include "web/figures/catalogue.h"
#include "web/figures/chart.h"

namespace saddle {
namespace {

/// The coordinates of the run in focus. Colour tells them apart, and dashes the second player.
Figure coordinates_chart(const Scene& scene, Point size, const std::string& prefix) {
  const GameSpec& game = scene.game();
  const Table series = scene.focused().table("series");
  const bool quantum = game.kind == Kind::quantum;
  Chart chart{focus_axis(scene, size, prefix.empty()),
              {quantum ? "expectation" : "share", {quantum ? -1.0 : 0.0, 1}}};
  for (int player = 0; player < game.count(); ++player) {
    const Index n = game.strategic().dimensions[player];
    const int qubits = quantum ? qubits_in(n) : 0;
    for (Index k = 0; k < (qubits > 0 ? 3 * qubits : n); ++k) {
      const std::string axis(1, "xyz"[k % 3]);
      const std::string column = qubits > 0 ? numbered(numbered(axis, player), k / 3)
                                            : numbered(numbered("share", player), k);
      const std::string name = coordinate_name(game, column);
      const Colour colour = scene.theme.series(
          k + (game.count() > 2 ? player * (qubits > 0 ? 3 : n) : 0) + scene.count());
      const bool second = game.count() == 2 && player == 1;
      chart.add(name, colour, second ? Symbol::dashes : Symbol::line, 1.4F)
          .with(series, scene.clock_column(), prefix + column);
    }
  }
  if (series.rows() > 0 && chart.series[0].points.empty())
    return message(scene, size, "Time averages are charted for up to 32 coordinates.");
  return chart.figure(scene.theme, size);
}

/// A measure of each player, in the run in focus.
Figure players_chart(const Scene& scene, Point size, std::string_view measure, Axis y) {
  Chart chart{focus_axis(scene, size, true), std::move(y)};
  for (int player = 0; player < scene.game().count(); ++player) {
    chart.add(scene.game().players[player], scene.theme.series(player + scene.count()))
        .with(scene.focused().table("series"), scene.clock_column(), numbered(measure, player));
  }
  return chart.figure(scene.theme, size);
}

}  // namespace

Figure strategies_figure(const Scene& scene, Point size) {
  return coordinates_chart(scene, size, "");
}
Figure averages_figure(const Scene& scene, Point size) {
  return coordinates_chart(scene, size, "average.");
}

std::optional<Figure> without_equilibrium(const Scene& scene, Point size) {
  const Json& head = scene.analysis->head;
  if (head.contains("reference") && !head["reference"].empty()) return std::nullopt;
  if (is_done(*scene.analysis))
    return message(scene, size, "This needs a zero-sum game in which players meet in pairs.");
  Figure figure = message(scene, size, "Finding the equilibrium…");
  figure.progress = head.value("progress", 0.0);
  return figure;
}

Figure relative_entropy_figure(const Scene& scene, Point size) {
  if (const auto excuse = without_equilibrium(scene, size)) return *excuse;
  return run_chart(scene, "relativeEntropy", {"H, in nats", {0, kAbsent}})
      .figure(scene.theme, size);
}

Figure entropy_shares_figure(const Scene& scene, Point size) {
  if (const auto excuse = without_equilibrium(scene, size)) return *excuse;
  Chart chart{focus_axis(scene, size, true), {"nats", {0, kAbsent}}};
  const Table series = scene.focused().table("series");
  chart.add("H", scene.theme.series(scene.scenario.focus()), Symbol::line, 2.2F)
      .with(series, scene.clock_column(), "relativeEntropy");
  for (int player = 0; player < scene.game().count(); ++player) {
    chart
        .add(scene.game().players[player], scene.theme.series(player + scene.count()), Symbol::line,
             1.3F)
        .with(series, scene.clock_column(), numbered("relativeEntropy", player));
  }
  return chart.figure(scene.theme, size);
}

Figure gap_figure(const Scene& scene, Point size) {
  Chart chart = run_chart(scene, "gap", {.label = "gap", .log = true}, true);
  for (Index run = 0; run < scene.count(); ++run) {
    chart.add("", scene.theme.series(run), Symbol::dashes, 1.3F)
        .with(scene.runs[run]->table("series"), scene.clock_column(), "averageGap");
  }
  chart.legend = run_legend(scene);
  chart.legend.push_back({"of the average", scene.theme.muted, Symbol::dashes});
  return chart.figure(scene.theme, size);
}

Figure purity_figure(const Scene& scene, Point size) {
  return players_chart(scene, size, "purity", {"Tr ρ²", {0, 1}});
}
Figure entropy_figure(const Scene& scene, Point size) {
  return players_chart(scene, size, "entropy", {"entropy, in nats", {0, kAbsent}});
}

Figure payoffs_figure(const Scene& scene, Point size) {
  if (scene.game().count() == 1)
    return run_chart(scene, "payoff.1", {"mean payoff"}).figure(scene.theme, size);
  return players_chart(scene, size, "payoff", {"payoff"});
}

Figure regret_figure(const Scene& scene, Point size) {
  Chart chart = run_chart(scene, "regret.1", {"mean regret"});
  for (int player = 1; player < scene.game().count(); ++player) {
    const Chart other = run_chart(scene, numbered("regret", player), {});
    for (Index run = 0; run < scene.count(); ++run) {
      auto& sums = chart.series[run].points;
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i].y() += other.series[run].points[i].y();
    }
  }
  return chart.figure(scene.theme, size);
}

}  // namespace saddle
