#include "web/figures/gradient/smooth_findings.h"

#include <fmt/format.h>

#include <ranges>

#include "web/figures/shared/rest_markers.h"
#include "web/plot/numbers.h"

namespace saddle {

namespace {

std::string point_text(const Vector& w) {
  return tuple_text(w.head(std::min<Index>(w.size(), 8))) + (w.size() > 8 ? "…" : "");
}

std::string fixed_point_text(const FixedPoint& fixed) {
  const std::string labels =
      fmt::format("{}, {}", verdict_text(fixed.attracting, "attracting for the flow"),
                  verdict_text(fixed.local_nash, "local Nash"));
  if (fixed.kinked)
    return fmt::format("{}\n{}\nIt lies on a kink, where there is no Jacobian.",
                       point_text(fixed.w), labels);
  return fmt::format("{}{}\n{}, {}{}{}", point_text(fixed.w), fixed.bounded ? ", on a bound" : "",
                     verdict_text(verdict_of(fixed.stable), "stable"), labels,
                     eigenvalues_text(fixed.eigenvalues),
                     fixed.singular ? "\nJ is singular, so it may be one of a continuum." : "");
}

}  // namespace

Sections smooth_findings(const Scene& scene) {
  Sections sections;
  const auto& [mechanics, fixed_points, still, cut_off, reach] = *scene.findings().smooth;
  if (still)
    return {{"Fixed points",
             {"Every point is one, since no loss depends on its own player's variables."}}};
  add_section(
      sections, "Mechanics",
      {mechanics == Mechanics::potential
           ? "A potential game: J is symmetric, and the players descend one function together."
       : mechanics == Mechanics::hamiltonian
           ? "A Hamiltonian game: J is antisymmetric, and the flow conserves ‖ξ‖."
           : "A mixed game: J has both a potential part S and a rotating part A."});
  if (scene.scenario.start_was_moved())
    add_section(sections, "Start",
                {"It lies outside the bounds, so the runs begin at " +
                 point_text(scene.scenario.start()) + "."});
  TextLines lines;
  for (const FixedPoint& fixed : fixed_points) lines.push_back(fixed_point_text(fixed));
  if (cut_off)
    lines.push_back(
        fmt::format("The search stopped at {}, so the list is partial.", fixed_points.size()));
  if (lines.empty() && scene.analysis.done) lines.emplace_back("The search found none.");
  add_section(sections, "Fixed points found", lines);
  if (!scene.scenario.focused_run().is_plain_flow()) add_rests_section(sections, scene, point_text);
  return sections;
}

}  // namespace saddle
