#pragma once

#include <span>

#include "web/figures/shared/finding_text.h"
#include "web/figures/shared/portrait.h"
#include "web/figures/shared/scene.h"
#include "web/plot/legend.h"

namespace saddle {

// The rest points of the rule in focus, as markers and in words.

/// None while the analysis is concealed, or in a game too large to search.
std::span<const Rest> rests_in_focus(const Scene& scene);

/// The symbol shows the stability, and the colour whether it is a Nash equilibrium.
LegendEntry look_of(const Scene& scene, const Rest& rest);
void draw_rest(Figure& figure, const Scene& scene, const Portrait& portrait, const Rest& rest);

/// An entry for each look among them, after the rule's name if there are several runs.
Legend rests_legend(const Scene& scene, std::span<const Rest> rests);

/// Lists them, the equilibria first. `place` puts a state into words.
void add_rests_section(Sections& sections, const Scene& scene,
                       const std::function<std::string(const Vector&)>& place);

}  // namespace saddle
