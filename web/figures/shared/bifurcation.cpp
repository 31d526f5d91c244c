#include "web/figures/shared/bifurcation.h"

#include <fmt/format.h>

#include "engine/rules/run_settings.h"
#include "engine/studies/bifurcation_sweep.h"
#include "engine/studies/rest_curves.h"
#include "web/figures/shared/names.h"
#include "web/figures/shared/sweep_view.h"

namespace saddle {
namespace {

/// The rest points along the exploration, each stretch in the look of its dots.
void add_rest_curves(Chart& chart, const Scene& scene, const SweepAxis& axis, Index run,
                     const std::function<Series(Stability)>& look) {
  Json written = scene.scenario.runs()[run].json;
  written.erase(kExplorationId);
  for (const RestCurves::Arc& arc :
       scene.jobs.request<RestCurves>({written, axis}, Needs::game).arcs) {
    const Series dots = look(arc.stability);
    const Symbol symbol = arc.stability == Stability::attracting ? Symbol::line : Symbol::dashes;
    chart.add(dots.label, dots.colour, symbol, 2).with(arc.points);
    if (!std::ranges::contains(chart.legend, dots.label, &LegendEntry::label))
      chart.legend.push_back({dots.label, dots.colour, symbol});
  }
}

}  // namespace

Figure bifurcation_figure(const Scene& scene, Point size) {
  const Theme& theme = scene.theme;
  const GameSpec& game = scene.game();
  const Index run = *swept_run(scene.scenario, 1);
  const Sweep<BifurcationSweep> sweep(scene, *sweep_axis(scene.scenario, &SweepSpec::x, run, true),
                                      std::nullopt, {run});
  const float radius = size.y() > 300 ? 3.4F : 2.2F;
  Series visited{fmt::format("where {} ends or turns", rule_name(scene.scenario, run)),
                 theme.series(run).faded(0.5), Symbol::dot, radius};
  Series attracting{"attracting", theme.ink, Symbol::dot, 0.55F * radius};
  Series unstable{"unstable", theme.series(run + 1), Symbol::dot, 0.5F * radius};
  Series others{"neutral or undecided", theme.faint, Symbol::dot, 0.5F * radius};
  Series equilibria{"Nash equilibrium", theme.ink, Symbol::dot, 0.55F * radius};

  const auto look = [&](Stability stability) -> Series& {
    return stability == Stability::attracting ? attracting
           : stability == Stability::unstable ? unstable
                                              : others;
  };
  const bool curved =
      sweep.x.setting == kExplorationId && game.size() <= RestCurves::kMaxSize && !scene.concealed;

  std::vector<SweepTarget> targets;
  std::array<Json, BifurcationSweep::kStarts> starts;
  for (std::uint64_t seed = 1; seed < starts.size(); ++seed)
    starts[seed] = game.off_centre_start(seed);
  for (const auto& cell : sweep.cells) {
    const auto mark = [&](Series& series, double value, Json start) {
      if (std::isfinite(value))
        targets.push_back(
            {series.points.emplace_back(sweep.across(cell), value), run, std::move(start)});
    };
    for (const auto& [value, start] : cell.outcome.visits) mark(visited, value, starts[start]);
    if (scene.concealed || curved) continue;
    for (const Rest& rest : cell.outcome.rests)
      mark(look(rest.stability), game.leading_value(rest.x), game.state_json(rest.x));
    if (const Vector& x = cell.outcome.equilibrium; x.size() > 0)
      mark(equilibria, game.leading_value(x), nullptr);
  }

  const Coordinate leading = game.leading_coordinate();
  const Interval range = leading.range;
  // A little room round the range keeps the dots on its ends whole.
  Chart chart{axis_of(sweep.x),
              {leading.name, {range.low - (range.low < 0 ? 0.04 : 0.03), range.high + 0.03}},
              {visited, others, unstable, attracting, equilibria}};
  std::erase_if(chart.series, [](const Series& series) { return series.points.empty(); });
  if (curved) add_rest_curves(chart, scene, sweep.x, run, look);
  return sweep.figure(chart, size, std::move(targets));
}

}  // namespace saddle
