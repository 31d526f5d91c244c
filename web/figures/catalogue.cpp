#include "web/figures/catalogue.h"

#include "engine/math/hermitian.h"
#include "web/figures/portrait.h"

namespace saddle {
namespace {

bool in_gan(const Scenario& scenario) { return scenario.kind() == Kind::gan; }
bool in_quantum(const Scenario& scenario) { return scenario.kind() == Kind::quantum; }
bool in_classical(const Scenario& scenario) { return is_classical(scenario.kind()); }
bool in_strategic(const Scenario& scenario) { return is_strategic(scenario.kind()); }
bool with_qubits(const Scenario& scenario) {
  return in_quantum(scenario) &&
         std::ranges::any_of(scenario.game().strategic().dimensions, qubits_in);
}
bool with_flat_latent(const Scenario& scenario) {
  return in_gan(scenario) && scenario.game().gan().generator.inputs == 2;
}
bool with_modes(const Scenario& scenario) {
  return in_gan(scenario) && scenario.game().gan().data.counts_modes;
}

/// Whether a zero-sum equilibrium may exist. A classical game is cheap enough to ask.
bool maybe_zero_sum(const Scenario& scenario) {
  return in_quantum(scenario) ||
         (in_classical(scenario) && scenario.game().strategic().tensors()->zero_sum);
}

}  // namespace

// For each kind of game, the first four that apply are shown unless the view says otherwise.
std::span<const FigureInfo> figure_catalogue() {
  static const std::vector<FigureInfo> catalogue{
      {"bloch", "Bloch spheres",
       "Each qubit's state ρ = (I + xX + yY + zZ)/2. Drag to turn the spheres, or drag a start.",
       with_qubits, bloch_figure},
      {"portrait",
       "Phase portrait",
       "Where learning leads from every start. Drag the start, or click to add an orbit.",
       has_simplex_portrait,
       portrait_figure,
       {"particles", "streamlines", "shading", "contours"}},
      {"relative-entropy", "Relative entropy",
       "H = Σ S(equilibrium ‖ state). The flow conserves it when a fully mixed equilibrium exists.",
       maybe_zero_sum, relative_entropy_figure},
      {"strategies", "Strategies", "Each coordinate of the run in focus, over time.", in_strategic,
       strategies_figure},
      {"gap", "Gap",
       "What the players would gain, in all, by best responses: to the last strategies, and to "
       "their time average.",
       in_strategic, gap_figure},
      {"entropy-shares", "Shares of relative entropy",
       "Theorem 4.2: under the flow the players trade relative entropy, and the total stays.",
       maybe_zero_sum, entropy_shares_figure},
      {"payoffs", "Payoffs", "Each player's expected payoff in the run in focus.", in_strategic,
       payoffs_figure},
      {"averages", "Time averages",
       "The mean of the strategies played so far, in the run in focus.", in_strategic,
       averages_figure},
      {"regret", "Regret",
       "How much more the best fixed strategy would have earned, on average, summed over the "
       "players.",
       in_classical, regret_figure},

      {"samples", "Samples",
       "Generated samples against the real data, over the discriminator's verdict.", in_gan,
       samples_figure},
      {"modes",
       "Modes found",
       "The centres that get at least 1% of 2500 samples, within max(3·spread, 0.15).",
       with_modes,
       modes_figure,
       {"seconds"}},
      {"quality",
       "Quality",
       "The share of samples within max(3·spread, 0.15) of a centre.",
       in_gan,
       quality_figure,
       {"seconds"}},
      {"gan-losses",
       "Losses",
       "Both networks' losses on one batch.",
       in_gan,
       gan_losses_figure,
       {"seconds"}},
      {"density", "Generated density", "A kernel estimate from 2500 samples.", in_gan,
       density_figure},
      {"discriminator", "Discriminator's pull",
       "The discriminator's verdict, and the direction in which it draws each sample.", in_gan,
       discriminator_figure},
      {"warp", "Generator's warp", "The image of a square grid of latents within ±2.",
       with_flat_latent, warp_figure},
      {"film", "Film strip", "Snapshots over the training so far. Click one to go there.", in_gan,
       film_figure},
  };
  return catalogue;
}

std::vector<const FigureInfo*> figures_for(const Scenario& scenario) {
  std::vector<const FigureInfo*> figures;
  for (const FigureInfo& info : figure_catalogue()) {
    if (info.applies(scenario)) figures.push_back(&info);
  }
  return figures;
}

std::vector<const FigureInfo*> shown_figures(const Scenario& scenario) {
  const auto possible = figures_for(scenario);
  const Json named = scenario.view().value("figures", Json::array());
  std::vector<const FigureInfo*> shown(named.empty() ? std::min<std::size_t>(possible.size(), 4)
                                                     : named.size());
  for (std::size_t i = 0; i < named.size(); ++i) {
    const auto found = std::ranges::find(possible, named[i].get<std::string>(), &FigureInfo::id);
    if (found != possible.end() && !std::ranges::contains(shown, *found)) shown[i] = *found;
  }
  for (const FigureInfo* usual : possible) {
    const auto gap = std::ranges::find(shown, nullptr);
    if (gap != shown.end() && !std::ranges::contains(shown, usual)) *gap = usual;
  }
  std::erase(shown, nullptr);
  return shown;
}

}  // namespace saddle
