#pragma once

#include <span>

#include "web/figures/scene.h"

namespace saddle {

using FigureBuilder = Figure(const Scene& scene, Point size);

struct FigureInfo {
  std::string_view id;
  std::string_view title;
  std::string_view help;
  bool (*applies)(const Scenario&);
  FigureBuilder* build;
  /// The settings of the view that this figure heeds.
  std::vector<std::string_view> settings;
};

std::span<const FigureInfo> figure_catalogue();
std::vector<const FigureInfo*> figures_for(const Scenario& scenario);
/// The main figure and the three small ones: those that the view names, then the usual ones.
std::vector<const FigureInfo*> shown_figures(const Scenario& scenario);

/// What to show in place of a figure that needs a zero-sum equilibrium, while there is none.
std::optional<Figure> without_equilibrium(const Scene& scene, Point size);

FigureBuilder entropy_shares_figure;
FigureBuilder bloch_figure, portrait_figure;
FigureBuilder relative_entropy_figure, gap_figure, strategies_figure, averages_figure,
    payoffs_figure, regret_figure;
FigureBuilder samples_figure, density_figure, discriminator_figure, warp_figure, film_figure;
FigureBuilder modes_figure, quality_figure, gan_losses_figure;

}  // namespace saddle
