#include "web/figures/quantum/quantum_findings.h"

#include <fmt/format.h>

#include <ranges>

#include "engine/families/strategic/strategic_spec.h"
#include "engine/math/hermitian.h"
#include "engine/math/space.h"
#include "web/plot/numbers.h"

namespace saddle {
namespace {

TextLines quantum_equilibrium(const Scene& scene) {
  const ZeroSumEquilibrium& found = *scene.findings().equilibrium();
  const GameSpec& game = scene.game();
  TextLines lines;
  if (found.value)
    lines.push_back(fmt::format("The value is {}, to a gap of {}.", number_text(*found.value, 8),
                                number_text(found.gap, 1)));
  for (int i = 0; i < game.count(); ++i) {
    const Index n = game.as<StrategicSpec>().dimensions[i];
    if (n == 2) {
      lines.push_back(fmt::format("{}: Bloch vector {}", game.players[i],
                                  tuple_text(bloch_vector(game.slices[i].of(found.x), 2))));
      continue;
    }
    const Vector spectrum =
        Space::density_matrices(n)->spectrum(game.slices[i].of(found.x)).reverse();
    lines.push_back(fmt::format("{}: eigenvalues {}{}", game.players[i],
                                tuple_text(spectrum.head(std::min<Index>(n, 6))),
                                n > 6 ? fmt::format(", the largest 6 of {}", n) : ""));
  }
  lines.emplace_back(
      found.fully_mixed
          ? "It is fully mixed, so the flow conserves relative entropy, and almost every orbit "
            "returns."
          : "No equilibrium is fully mixed, so conservation and recurrence do not apply.");
  return lines;
}

}  // namespace

Sections quantum_findings(const Scene& scene) {
  Sections sections;
  if (scene.findings().equilibrium() != nullptr) {
    add_section(sections, "Equilibrium", quantum_equilibrium(scene));
  } else if (scene.analysis.done) {
    add_section(sections, "Equilibrium",
                {"This is not a zero-sum game in which players meet in pairs, so no equilibrium is "
                 "computed, and conservation and recurrence do not apply."});
  }
  TextLines remarks{
      "Each player chooses its own density matrix, and the joint state is their product: the "
      "players are never entangled with each other."};
  if (scene.scenario.start_was_moved())
    remarks.emplace_back(
        "A start on the boundary has no logarithm, so it was moved inside by a millionth.");
  add_section(sections, "The model", remarks);
  return sections;
}

}  // namespace saddle
