#pragma once

#include "web/figures/shared/scene.h"
#include "web/plot/chart.h"

namespace saddle {

FigureBuilder strategies_figure, averages_figure, relative_entropy_figure, coupling_figure,
    entropy_shares_figure, gap_figure, purity_figure, entropy_figure, payoffs_figure, regret_figure;

/// For each run, the players' regrets combined, beginning from 0.
Chart regrets_chart(const Scene& scene, Axis y, double (*combine)(double, double),
                    bool log_time = false);

/// What to show in place of a figure that needs a zero-sum equilibrium, while there is none.
std::optional<Figure> without_equilibrium(const Scene& scene, Point size);

}  // namespace saddle
