#include "web/figures/matrix/landmarks.h"

#include "web/figures/shared/rest_markers.h"

namespace saddle {

Landmarks::Landmarks(const Scene& scene, bool whole) : scene_(scene) {
  const auto& found = scene.findings().strategic;
  if (whole) rests_ = rests_in_focus(scene);
  if (!found) return;
  equilibria_ = found->equilibria();
  if (found->bimatrix) join_equilibria(*found->bimatrix, equilibria_);
  std::erase_if(equilibria_, [&](const Vector& x) {
    return std::ranges::any_of(rests_,
                               [&](const Rest& rest) { return (rest.x - x).norm() < 1e-6; });
  });
  if (!found->population) return;
  const bool rests_there = scene.scenario.focused_run().rests_with_replicator();
  if (rests_there) continuum_ = "a continuum of rest points";
  for (const RestSet& set : found->population->continua)
    join_all(rests_there || set.nash == Extent::all ? set.corners : set.nash_corners);
}

// Two equilibria in which one player does the same are joined by a segment of them.
void Landmarks::join_equilibria(const BimatrixEquilibria& found,
                                const std::vector<Vector>& states) {
  const auto& extreme = found.equilibria;
  for (std::size_t i = 0; i < extreme.size() && extreme.size() < 60; ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const auto same = [&](int player) {
        return extreme[i][player].fractions == extreme[j][player].fractions;
      };
      if (same(0) || same(1)) segments_.emplace_back(states[i], states[j]);
    }
  }
}

void Landmarks::join_all(const std::vector<Vector>& corners) {
  for (std::size_t i = 0; i < corners.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) segments_.emplace_back(corners[i], corners[j]);
  }
}

Legend Landmarks::legend() const {
  Legend legend;
  if (!equilibria_.empty())
    legend.push_back({"Nash equilibrium", scene_.theme.ink, Symbol::diamond});
  if (!segments_.empty()) legend.push_back({continuum_, scene_.theme.ink.faded(0.45)});
  legend.append_range(rests_legend(scene_, rests_));
  return legend;
}

void Landmarks::draw(Figure& figure, const Portrait& portrait) const {
  const Theme& theme = scene_.theme;
  for (const auto& [from, to] : segments_)
    figure.add(
        Stroke{{portrait.place_state(from), portrait.place_state(to)}, {theme.ink.faded(0.45), 5}});
  for (const Vector& x : equilibria_)
    draw_symbol(figure, theme, Symbol::diamond, portrait.place_state(x), theme.ink);
  for (const Rest& rest : rests_) draw_rest(figure, scene_, portrait, rest);
}

}  // namespace saddle
