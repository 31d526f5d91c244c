#include "web/figures/findings.h"

#include <format>

#include "engine/math/space.h"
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

}  // namespace

Json findings_text(const Scene& scene) {
  Json sections = Json::array();
  if (scene.scenario.lists("hidden", "analysis") || !scene.analysis->head.contains("findings"))
    return sections;
  if (scene.scenario.kind() == Kind::quantum) quantum_findings(scene, sections);
  return sections;
}

}  // namespace saddle
