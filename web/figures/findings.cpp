#include "web/figures/findings.h"

#include <format>
#include <ranges>

#include "engine/games/strategic.h"
#include "web/figures/portrait.h"
#include "web/figures/text.h"

namespace saddle {
namespace {

using TextLines = std::vector<std::string>;

void add_section(Json& sections, const std::string& heading, const TextLines& lines) {
  if (!lines.empty()) sections.push_back({{"heading", heading}, {"lines", lines}});
}

TextLines quantum_equilibrium(const Scene& scene) {
  const Json& found = scene.findings();
  const GameSpec& game = scene.game();
  TextLines lines;
  if (found.contains("value"))
    lines.push_back(std::format("The value is {}, to a gap of {}.", number_text(found["value"], 8),
                                number_text(found["gap"], 1)));
  for (int i = 0; i < game.count(); ++i) {
    const Index n = game.strategic().dimensions[i];
    if (n == 2) {
      lines.push_back(std::format("{}: Bloch vector {}", game.players[i],
                                  tuple_text(vector_from(found["equilibrium"][i]))));
      continue;
    }
    const Vector spectrum =
        Space::density_matrices(n)->spectrum(game.slices[i].of(scene.equilibrium())).reverse();
    lines.push_back(std::format("{}: eigenvalues {}{}", game.players[i],
                                tuple_text(spectrum.head(std::min<Index>(n, 6))),
                                n > 6 ? " and smaller" : ""));
  }
  lines.emplace_back(
      found["fullyMixed"]
          ? "It is fully mixed, so the flow conserves relative entropy, and almost every orbit "
            "returns."
          : "No equilibrium is fully mixed, so conservation and recurrence do not apply.");
  return lines;
}

void quantum_findings(const Scene& scene, Json& sections) {
  if (scene.findings().contains("equilibrium")) {
    add_section(sections, "Equilibrium", quantum_equilibrium(scene));
  } else if (is_done(*scene.analysis)) {
    add_section(sections, "Equilibrium",
                {"This is not a zero-sum game in which players meet in pairs, so no equilibrium is "
                 "computed, and "
                 "conservation and recurrence do not apply."});
  }
  TextLines remarks{
      "Each player chooses its own density matrix, and the joint state is their product: the "
      "players are never entangled with each other."};
  if (scene.scenario.start().moved_inside)
    remarks.emplace_back(
        "A start on the boundary has no logarithm, so it was moved inside by a millionth.");
  add_section(sections, "The model", remarks);
}

/// How many entries of a list are put into words.
constexpr std::size_t kListed = 24;

void note_unlisted(TextLines& lines, std::size_t total) {
  if (total > kListed)
    lines.push_back(std::format("{} more are in the result, under Export.",
                                count_text(static_cast<double>(total - kListed))));
}

TextLines profiles_text(const GameSpec& game, const Json& profiles) {
  TextLines lines;
  for (std::size_t k = 0; k < std::min(profiles.size(), kListed); ++k)
    lines.push_back(profile_text(game, profiles[k]));
  note_unlisted(lines, profiles.size());
  return lines;
}

std::string eigenvalues_text(const Json& values) {
  std::string text;
  for (std::size_t k = 0; k < std::min<std::size_t>(values.size(), 6); ++k) {
    const Complex value(values[k][0].is_number() ? values[k][0].get<double>() : kAbsent,
                        values[k][1].is_number() ? values[k][1].get<double>() : 0);
    if (value.imag() < 0) continue;
    const std::string pair = (value.real() == 0 ? "±" : number_text(value.real()) + " ± ") +
                             number_text(value.imag()) + "i";
    text += (text.empty() ? "\nEigenvalues " : ", ") +
            (value.imag() > 0 ? pair : number_text(value.real()));
  }
  return text + (values.size() > 6 ? ", …" : "");
}

std::string verdict_text(const Json& verdict, const std::string& label) {
  return verdict == true ? label : verdict == false ? "not " + label : label + " undecided";
}

void bimatrix_findings(const Scene& scene, Json& sections) {
  const Json& found = scene.findings();
  const Json& components = found["components"];
  TextLines lines;
  if (!found["complete"]) {
    lines.emplace_back(is_done(*scene.analysis)
                           ? "This list is partial: the game is too large to enumerate."
                           : "This list is partial so far.");
  }
  std::size_t listed = 0;
  for (std::size_t k = 0; k < components.size() && listed < kListed; ++k) {
    std::string line =
        components[k].size() > 1
            ? std::format("A connected set, with {} extreme points:", components[k].size())
            : "";
    for (std::size_t i = 0; i < components[k].size() && listed < kListed; ++i, ++listed) {
      line += (line.empty() ? "" : "\n· ") +
              profile_text(scene.game(), found["equilibria"][components[k][i].get<std::size_t>()]);
    }
    lines.push_back(line);
  }
  note_unlisted(lines, found["equilibria"].size());
  add_section(sections,
              std::format("Nash equilibria ({})",
                          count_text(static_cast<double>(found["equilibria"].size()))),
              lines);
}

void population_findings(const Scene& scene, Json& sections) {
  const Json& found = scene.findings();
  const auto& names = scene.game().strategic().strategies[0];
  std::vector<Json> points = found["restPoints"];
  std::ranges::stable_partition(points,
                                [](const Json& point) { return point["nash"].get<bool>(); });
  TextLines lines;
  if (!found["complete"])
    lines.emplace_back("This list is partial: it holds those with the smallest supports.");
  for (const Json& point : points | std::views::take(kListed)) {
    const std::string stability = point["stability"];
    lines.push_back(std::format("{}\n{}, {}, {}{}", mixture_text(point["fractions"], names),
                                verdict_text(point["nash"], "Nash"),
                                verdict_text(point["ess"], "ESS"),
                                stability == "undecided" ? "stability undecided" : stability,
                                eigenvalues_text(point["eigenvalues"])));
  }
  note_unlisted(lines, points.size());
  add_section(sections, "Rest points of the replicator", lines);

  lines.clear();
  for (const Json& continuum : found["continua"] | std::views::take(kListed)) {
    const auto corners = [&](const Json& list) {
      std::string text;
      for (const Json& corner : list | std::views::take(8))
        text += "\n· " + mixture_text(corner, names);
      return text + (list.size() > 8 ? "\n· …" : "");
    };
    const std::string nash = continuum["nash"];
    lines.push_back(std::format(
        "Every mixture of{}\n{}", corners(continuum["corners"]),
        nash == "part"   ? "The Nash ones are the mixtures of" + corners(continuum["nashCorners"])
        : nash == "all"  ? "All are Nash."
        : nash == "none" ? "None is Nash."
                         : "Which are Nash is undecided."));
  }
  add_section(sections, "Continua of rest points", lines);
}

/// The replicator cannot leave a face of the simplex, which surprises those who start on one.
TextLines start_remarks(const Scene& scene) {
  const Vector& x = scene.scenario.start().x;
  if (x.minCoeff() > 0) return {};
  StrategicGame game(scene.game().strategic().tensors(), false);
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

void classical_findings(const Scene& scene, Json& sections) {
  const Json& found = scene.findings();
  add_section(sections, "The start", start_remarks(scene));
  if (found.contains("value") && scene.game().count() == 2) {
    const std::string exact = found.value("exactValue", "");
    TextLines lines{
        std::format("The payoffs always add up to the same, and the value is {} for {}.",
                    !exact.empty() && exact.size() < 24 ? exact : number_text(found["value"], 8),
                    scene.game().players[0])};
    if (found.value("equilibria", Json::array()).empty())
      lines.push_back("Found numerically: " + profile_text(scene.game(), found["equilibrium"]));
    add_section(sections, "Value", lines);
  }
  if (found.contains("equilibria")) bimatrix_findings(scene, sections);
  if (found.contains("restPoints")) population_findings(scene, sections);
  if (found.contains("pureEquilibria")) {
    add_section(sections, "All pure equilibria",
                found["pureEquilibria"].empty()
                    ? TextLines{"There are none."}
                    : profiles_text(scene.game(), found["pureEquilibria"]));
    TextLines mixed = profiles_text(scene.game(), found["mixedEquilibria"]);
    mixed.emplace_back(mixed.empty() ? "The search found none, though some may exist."
                                     : "These come from a search, and others may exist.");
    add_section(sections, "Mixed equilibria, found numerically", mixed);
  }
  if (!found.value("exact", true))
    add_section(sections, "Rounding",
                {"Some payoffs could not be kept exact, so this is the analysis of them rounded."});
}

void smooth_findings(const Scene& scene, Json& sections) {
  const Json& found = scene.findings();
  const std::string mechanics = found.value("mechanics", "");
  add_section(
      sections, "Mechanics",
      {mechanics == "potential"
           ? "A potential game: J is symmetric, and the players descend one function together."
       : mechanics == "Hamiltonian"
           ? "A Hamiltonian game: J is antisymmetric, and the flow conserves ‖ξ‖."
           : "A mixed game: J has both a potential part S and a rotating part A."});
  TextLines lines;
  for (const Json& fixed : found.value("fixedPoints", Json::array())) {
    const Vector w = state_from(fixed["point"]);
    lines.push_back(std::format(
        "{}{}\n{}, {}, {}{}{}", tuple_text(w.head(std::min<Index>(w.size(), 8))),
        w.size() > 8 ? "…" : "", verdict_text(fixed["stable"], "stable"),
        verdict_text(fixed["attracting"], "attracting"),
        verdict_text(fixed["localNash"], "local Nash"), eigenvalues_text(fixed["eigenvalues"]),
        fixed["singular"] ? "\nJ is singular, so it may be one of a continuum." : ""));
  }
  if (lines.empty() && is_done(*scene.analysis)) lines.emplace_back("The search found none.");
  add_section(sections, "Fixed points found", lines);
}

}  // namespace

Json findings_text(const Scene& scene) {
  Json sections = Json::array();
  if (scene.concealed || !scene.analysis->head.contains("findings")) return sections;
  if (scene.scenario.kind() == Kind::quantum) quantum_findings(scene, sections);
  if (is_classical(scene.scenario.kind())) classical_findings(scene, sections);
  if (scene.scenario.kind() == Kind::smooth) smooth_findings(scene, sections);
  return sections;
}

}  // namespace saddle
