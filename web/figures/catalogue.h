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
  /// The settings of the view that this figure heeds, or the groups of them.
  std::vector<std::string_view> settings;
};

std::span<const FigureInfo> figure_catalogue();
std::vector<const FigureInfo*> figures_for(const Scenario& scenario);
/// The main figure and the three small ones: those that the view names, then the usual ones.
std::vector<const FigureInfo*> shown_figures(const Scenario& scenario);
/// The figure with this id. Refuses one that the scenario cannot show.
const FigureInfo& named_figure(const Scenario& scenario, const Node& id);
/// Refuses an id in the view that no figure has. That of another game's figure passes, since an
/// edit of the game leaves it behind.
void check_figure_ids(const Scenario& scenario);

/// What to show in place of a figure that needs a zero-sum equilibrium, while there is none.
std::optional<Figure> without_equilibrium(const Scene& scene, Point size);

FigureBuilder bloch_figure, density_matrices_figure, spectrum_figure, eigenvalue_plane_figure;
FigureBuilder flow_limit_figure, entropy_rate_figure, entropy_change_figure, cloud_figure,
    volume_figure, returns_figure;
FigureBuilder portrait_figure, plane_figure, space_figure;
FigureBuilder relative_entropy_figure, entropy_shares_figure, gap_figure, strategies_figure,
    averages_figure, payoffs_figure, regret_figure, purity_figure, entropy_figure;
FigureBuilder decomposition_figure, multipliers_figure, field_norm_figure, losses_figure,
    variables_figure;
FigureBuilder ensemble_figure, mean_square_figure;
FigureBuilder convergence_figure, map_figure, bifurcation_figure, covariance_figure, growth_figure;
FigureBuilder samples_figure, density_figure, discriminator_figure, warp_figure, film_figure;
FigureBuilder modes_figure, quality_figure, gan_losses_figure, seeds_figure;

}  // namespace saddle
