#include "web/figures/shared/rest_markers.h"

#include <fmt/format.h>

#include "engine/studies/rest_points.h"
#include "web/figures/shared/names.h"

namespace saddle {
namespace {

Symbol symbol_of(Stability stability) {
  switch (stability) {
    case Stability::attracting: return Symbol::dot;
    case Stability::unstable: return Symbol::ring;
    case Stability::neutral: return Symbol::half;
    case Stability::undecided: return Symbol::square;
  }
  std::unreachable();
}

/// The rule that rest points are of.
std::string resting_rule(const Scene& scene) {
  if (scene.scenario.focused_run().next) return phase_name(scene.scenario, scene.phase());
  return run_name(scene.scenario, scene.scenario.focus()) +
         (scene.scenario.focused_run().moran ? " as N → ∞" : "");
}

}  // namespace

std::span<const Rest> rests_in_focus(const Scene& scene) {
  const GameSpec& game = scene.game();
  if (scene.concealed || !game.can.lists_rests() || game.size() > RuleRests::kMaxSize) return {};
  return scene.jobs.request<RuleRests>({scene.phase().unchanging()}, analysis_needs(game)).rests;
}

LegendEntry look_of(const Scene& scene, const Rest& rest) {
  const char* nash = scene.game().can.losses ? ", local Nash" : ", Nash";
  return {fmt::format("{}{}", name_of(rest.stability), rest.nash ? nash : ""),
          rest.nash ? scene.theme.ink : scene.theme.faint, symbol_of(rest.stability)};
}

void draw_rest(Figure& figure, const Scene& scene, const Portrait& portrait, const Rest& rest) {
  const Point at = portrait.place_state(rest.x);
  if (!portrait.layout().clip.contains(at)) return;
  const LegendEntry look = look_of(scene, rest);
  portrait.tabulate_state(figure, "rest point", rest.x, {{"outcome", look.label}});
  draw_symbol(figure, scene.theme, look.symbol, at, look.colour,
              look.symbol == Symbol::square ? 3.5F : 5);
}

Legend rests_legend(const Scene& scene, std::span<const Rest> rests) {
  Legend legend;
  if ((scene.count() > 1 || scene.scenario.focused_run().moran) && !rests.empty())
    legend.push_back({fmt::format("Rest points under {}:", resting_rule(scene)), Colour()});
  for (const Rest& rest : rests) {
    const LegendEntry look = look_of(scene, rest);
    if (!std::ranges::contains(legend, look.label, &LegendEntry::label)) legend.push_back(look);
  }
  return legend;
}

void add_rests_section(Sections& sections, const Scene& scene,
                       const std::function<std::string(const Vector&)>& place) {
  std::vector<Rest> rests(std::from_range, rests_in_focus(scene));
  std::ranges::stable_partition(rests, &Rest::nash);
  TextLines lines;
  for (const Rest& rest : rests | std::views::take(kListed))
    lines.push_back(fmt::format("{}\n{}", place(rest.x), look_of(scene, rest).label));
  if (rests.size() > kListed)
    lines.push_back(fmt::format("{} more were found.", rests.size() - kListed));
  add_section(sections, "Rest points found under " + resting_rule(scene), lines);
}

}  // namespace saddle
