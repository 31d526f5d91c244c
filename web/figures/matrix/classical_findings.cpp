#include "web/figures/matrix/classical_findings.h"

#include <fmt/format.h>

#include <ranges>

#include "engine/model/strategic_game.h"
#include "web/figures/shared/names.h"
#include "web/figures/shared/rest_markers.h"
#include "web/plot/numbers.h"

namespace saddle {
namespace {

void note_unlisted(TextLines& lines, std::size_t total) {
  if (total > kListed)
    lines.push_back(fmt::format("{} more are in the result, under Export.",
                                count_text(static_cast<double>(total - kListed))));
}

TextLines profiles_text(const ClassicalSpec& game, const std::vector<Vector>& profiles) {
  TextLines lines;
  for (std::size_t k = 0; k < std::min(profiles.size(), kListed); ++k)
    lines.push_back(profile_text(game, profiles[k]));
  note_unlisted(lines, profiles.size());
  return lines;
}

TextLines value_text(const ClassicalSpec& game, const StrategicFindings& found) {
  const std::string exact = found.bimatrix ? found.bimatrix->exact_value : "";
  TextLines lines{fmt::format(
      "The payoffs always add up to the same, and the value is {} for {}.",
      !exact.empty() && exact.size() < 24 ? exact : number_text(*found.equilibrium->value, 8),
      game.players[0])};
  if (!found.bimatrix || found.bimatrix->equilibria.empty())
    lines.push_back("Found numerically: " + profile_text(game, found.equilibrium->x));
  return lines;
}

TextLines bimatrix_text(const ClassicalSpec& game, const BimatrixEquilibria& found, bool done) {
  TextLines lines;
  if (!found.complete)
    lines.emplace_back(done ? "This list is partial: the game is too large to enumerate."
                            : "This list is partial so far.");
  std::size_t listed = 0;
  for (const std::vector<Index>& component : found.components) {
    if (listed == kListed) break;
    std::string line =
        component.size() > 1
            ? fmt::format("A connected set, with {} extreme points:", component.size())
            : "";
    for (std::size_t i = 0; i < component.size() && listed < kListed; ++i, ++listed) {
      const auto& [x, y] = found.equilibria[component[i]];
      line += (line.empty() ? "" : "\n· ") + mixture_text(x, game.strategies[0]) + "; " +
              mixture_text(y, game.strategies[1]);
    }
    lines.push_back(line);
  }
  note_unlisted(lines, found.equilibria.size());
  return lines;
}

/// The replicator's rest points with their stability, or else the equilibria among them.
TextLines population_text(const TextLines& names, const PopulationRests& found, bool replicator) {
  std::vector<const RestPoint*> points;
  for (const RestPoint& point : found.rest_points) {
    if (replicator || point.nash) points.push_back(&point);
  }
  std::ranges::stable_partition(points, &RestPoint::nash);
  TextLines lines;
  if (!found.complete)
    lines.emplace_back("This list is partial: it holds those with the smallest supports.");
  for (const RestPoint* point : points | std::views::take(kListed)) {
    std::string detail = verdict_text(point->ess, "ESS");
    if (replicator) {
      detail = fmt::format("{}, {}, {}{}", verdict_text(verdict_of(point->nash), "Nash"), detail,
                           point->stability == Stability::undecided ? "stability undecided"
                                                                    : name_of(point->stability),
                           eigenvalues_text(point->eigenvalues));
    }
    lines.push_back(mixture_text({point->fractions, point->point}, names) + "\n" + detail);
  }
  note_unlisted(lines, points.size());
  return lines;
}

TextLines searched_text(const ClassicalSpec& game, const ManyPlayerEquilibria& found) {
  TextLines lines = profiles_text(game, found.mixed);
  lines.push_back(found.cut_off   ? fmt::format("The search stopped at {}, so the list is partial.",
                                                found.mixed.size())
                  : lines.empty() ? "The search found none, though some may exist."
                                  : "These come from a search, and others may exist.");
  return lines;
}

TextLines continua_text(const TextLines& names, const std::vector<RestSet>& continua) {
  const auto corners = [&](const std::vector<Vector>& list) {
    std::string text;
    for (const Vector& corner : list | std::views::take(8))
      text += "\n· " + mixture_text({{}, corner}, names);
    return text + (list.size() > 8 ? "\n· …" : "");
  };
  TextLines lines;
  for (const RestSet& set : continua | std::views::take(kListed)) {
    lines.push_back(fmt::format(
        "Every mixture of{}\n{}", corners(set.corners),
        set.nash == Extent::part   ? "The Nash ones are the mixtures of" + corners(set.nash_corners)
        : set.nash == Extent::all  ? "All are Nash."
        : set.nash == Extent::none ? "None is Nash."
                                   : "Which are Nash is undecided."));
  }
  return lines;
}

/// The replicator cannot leave a face of the simplex, which surprises those who start on one.
TextLines start_remarks(const Scene& scene) {
  const Vector& x = scene.scenario.start();
  if (x.minCoeff() > 0 || !scene.scenario.focused_run().rests_with_replicator()) return {};
  StrategicGame game(scene.game().as<StrategicSpec>().tensors(), false);
  Vector xi(x.size());
  game.field(game.scores(x), xi);
  const double rounding = 1e-9 * scene.width();
  if (xi.norm() < rounding && game.gap(x) > rounding) {
    return {
        "The start is a rest point of the replicator, but not Nash: a better strategy has a share "
        "of 0, and so cannot grow."};
  }
  return {"A share that starts at 0 stays at 0 under the replicator and MWU."};
}

}  // namespace

Sections classical_findings(const Scene& scene) {
  const StrategicFindings& found = *scene.findings().strategic;
  const auto& game = scene.game().as<ClassicalSpec>();
  Sections sections;
  add_section(sections, "The start", start_remarks(scene));
  if (found.equilibrium && game.count() == 2)
    add_section(sections, "Value", value_text(game, found));
  if (found.bimatrix) {
    add_section(sections,
                fmt::format("Nash equilibria ({})",
                            count_text(static_cast<double>(found.bimatrix->equilibria.size()))),
                bimatrix_text(game, *found.bimatrix, scene.analysis.done));
  }
  const bool replicator = found.population && scene.scenario.focused_run().is_plain_flow();
  if (found.population) {
    add_section(sections, replicator ? "Rest points of the replicator" : "Nash equilibria",
                population_text(game.strategies[0], *found.population, replicator));
    add_section(sections, "Continua of the replicator's rest points",
                continua_text(game.strategies[0], found.population->continua));
  }
  if (const auto& many = found.many_players) {
    add_section(
        sections, "All pure equilibria",
        many->pure.empty() ? TextLines{"There are none."} : profiles_text(game, many->pure));
    add_section(sections, "Mixed equilibria, found numerically", searched_text(game, *many));
  }
  if (!replicator)
    add_rests_section(sections, scene, [&](const Vector& x) { return profile_text(game, x); });
  if (!found.exact)
    add_section(sections, "Rounding",
                {"Some payoffs could not be kept exact, so this is the analysis of them rounded."});
  return sections;
}

}  // namespace saddle
