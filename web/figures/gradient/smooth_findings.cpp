#include "web/figures/gradient/smooth_findings.h"

#include <format>
#include <ranges>

#include "web/plot/numbers.h"

namespace saddle {

Sections smooth_findings(const Scene& scene) {
  Sections sections;
  const auto& [mechanics, fixed_points] = *scene.findings().smooth;
  add_section(
      sections, "Mechanics",
      {mechanics == Mechanics::potential
           ? "A potential game: J is symmetric, and the players descend one function together."
       : mechanics == Mechanics::hamiltonian
           ? "A Hamiltonian game: J is antisymmetric, and the flow conserves ‖ξ‖."
           : "A mixed game: J has both a potential part S and a rotating part A."});
  TextLines lines;
  for (const FixedPoint& fixed : fixed_points) {
    const Vector& w = fixed.w;
    lines.push_back(std::format(
        "{}{}\n{}, {}, {}{}{}", tuple_text(w.head(std::min<Index>(w.size(), 8))),
        w.size() > 8 ? "…" : "", verdict_text(verdict_of(fixed.stable), "stable"),
        verdict_text(fixed.attracting, "attracting"), verdict_text(fixed.local_nash, "local Nash"),
        eigenvalues_text(fixed.eigenvalues),
        fixed.singular ? "\nJ is singular, so it may be one of a continuum." : ""));
  }
  if (lines.empty() && scene.analysis.done) lines.emplace_back("The search found none.");
  add_section(sections, "Fixed points found", lines);
  return sections;
}

}  // namespace saddle
