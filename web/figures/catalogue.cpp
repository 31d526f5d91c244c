#include "web/figures/catalogue.h"

#include "engine/families/gan/gan_spec.h"
#include "engine/families/strategic/strategic_spec.h"
#include "engine/math/hermitian.h"
#include "engine/scenario/sweep_axis.h"
#include "web/figures/gan/gan_charts.h"
#include "web/figures/gan/gan_pictures.h"
#include "web/figures/gradient/ensembles.h"
#include "web/figures/gradient/mechanics_figures.h"
#include "web/figures/gradient/noise_sweep_figures.h"
#include "web/figures/gradient/plane.h"
#include "web/figures/gradient/smooth_findings.h"
#include "web/figures/matrix/classical_findings.h"
#include "web/figures/matrix/simplex_portrait.h"
#include "web/figures/quantum/bloch.h"
#include "web/figures/quantum/quantum_findings.h"
#include "web/figures/quantum/quantum_states.h"
#include "web/figures/quantum/theorems.h"
#include "web/figures/shared/bifurcation.h"
#include "web/figures/shared/strategic_charts.h"
#include "web/figures/shared/sweeps.h"

namespace saddle {
namespace {

bool in_gan(const Scenario& scenario) { return scenario.game().kind == Kind::gan; }
bool in_quantum(const Scenario& scenario) { return scenario.game().kind == Kind::quantum; }
bool in_classical(const Scenario& scenario) { return scenario.game().can.shares; }
bool in_strategic(const Scenario& scenario) { return scenario.game().can.scores; }
bool in_smooth(const Scenario& scenario) { return scenario.game().kind == Kind::smooth; }
bool in_quantum_pair(const Scenario& scenario) {
  return in_quantum(scenario) && scenario.game().count() == 2;
}

template <std::size_t Axes>
bool can_sweep(const Scenario& scenario) {
  return !scenario.game().can.sampled && swept_run(scenario, Axes);
}
template <int Least>
bool with_variables(const Scenario& scenario) {
  return in_smooth(scenario) && scenario.game().size() >= Least;
}
bool with_qubits(const Scenario& scenario) {
  return in_quantum(scenario) &&
         std::ranges::any_of(scenario.game().as<StrategicSpec>().dimensions, qubits_in);
}
bool with_flat_latent(const Scenario& scenario) {
  return in_gan(scenario) && scenario.game().as<GanSpec>().generator.inputs == 2;
}
bool with_modes(const Scenario& scenario) {
  return in_gan(scenario) && scenario.game().as<GanSpec>().data.has_modes;
}

/// Whether a zero-sum equilibrium may exist. A classical game is cheap enough to ask.
bool maybe_zero_sum(const Scenario& scenario) {
  return in_quantum(scenario) ||
         (in_classical(scenario) && scenario.game().as<StrategicSpec>().tensors()->zero_sum);
}

}  // namespace

// For each kind of game, the first four that apply are shown unless the view says otherwise.
// NOLINTNEXTLINE(readability-function-size): it is one table.
std::span<const FigureInfo> figure_catalogue() {
  static const std::vector<FigureInfo> catalogue{
      {"bloch", "Bloch spheres",
       "Each qubit's state ρ = (I + xX + yY + zZ)/2, after the paper's Figure 2. Drag to turn the "
       "spheres, or drag a start.",
       with_qubits, bloch_figure},
      {"density-matrices", "Density matrices",
       "Each entry of each player's state, in the run in focus: its area is its size, and its "
       "colour its phase.",
       in_quantum, density_matrices_figure},
      {"portrait",
       "Phase portrait",
       "Where learning leads from every start. Drag the start, or click to add an orbit.",
       has_simplex_portrait,
       portrait_figure,
       {"particles", "streamlines", "shading", "contours"}},
      {"strategies", "Strategies", "Each coordinate of the run in focus, over time.", in_strategic,
       strategies_figure},
      {"relative-entropy", "Relative entropy",
       "H = Σ S(equilibrium ‖ state). The flow conserves it when a fully mixed equilibrium exists.",
       maybe_zero_sum, relative_entropy_figure},
      {"gap", "Gap",
       "What the players would gain, in all, by best responses: to the last strategies, and to "
       "their time average.",
       in_strategic, gap_figure},
      {"payoffs", "Payoffs", "Each player's expected payoff in the run in focus.", in_strategic,
       payoffs_figure},
      {"averages", "Time averages",
       "The mean of the strategies played so far, in the run in focus.", in_strategic,
       averages_figure},
      {"regret", "Regret",
       "How much more the best fixed strategy would have earned, on average, summed over the "
       "players.",
       in_classical, regret_figure},
      {"entropy-shares", "Shares of H",
       "Theorem 4.2: under the flow the players trade relative entropy, and the total stays.",
       maybe_zero_sum, entropy_shares_figure},
      {"entropy-change", "Change of H in a step",
       "Corollaries 3.3 and 3.4: each step of MMWU changes H by a known amount, within known "
       "bounds.",
       in_quantum_pair, entropy_change_figure},
      {"entropy-rate", "ΔH/μ as μ shrinks",
       "Theorem 3.5: the change of H in a step, divided by the step, goes to 0.", in_quantum_pair,
       entropy_rate_figure},
      {"flow-limit", "Steps against the flow",
       "Observation 4.1: as its step shrinks, MMWU closes in on the flow.", in_strategic,
       flow_limit_figure},
      {"eigenvalues", "First eigenvalues",
       "After the paper's Figure 1: for each of the first two players, the eigenvalue that goes "
       "with its first basis state.",
       in_quantum, eigenvalue_plane_figure},
      {"cloud", "Cloud of starts",
       "Lemmas 4.7 and 4.8: a cloud in the canonical coordinates A′ = A − A₁₁I, under three rules.",
       in_quantum, cloud_figure},
      {"volume", "Volume of the cloud",
       "Measured in all the canonical coordinates. The flow and alternating MMWU keep it, and MMWU "
       "inflates it in a zero-sum game.",
       in_quantum, volume_figure},
      {"returns",
       "Returns to the start",
       "Theorem 4.3: with a fully mixed equilibrium, almost every orbit of the flow comes back as "
       "near as you like.",
       in_strategic,
       returns_figure,
       {"within"}},
      {"spectrum", "Spectrum", "The eigenvalues of each player's state, in the run in focus.",
       in_quantum, spectrum_figure},
      {"purity", "Purity", "Tr ρ², which is 1 for a pure state.", in_quantum, purity_figure},
      {"entropy", "Entropy", "−Tr ρ log ρ of each player's strategy.", in_strategic,
       entropy_figure},

      {"plane",
       "Phase plane",
       "The field of the run in focus. Drag to pan, scroll to zoom, click to add an orbit; the "
       "pointer shows the rule's arrows.",
       with_variables<2>,
       plane_figure,
       {"plane axes", "particles", "streamlines", "shading", "contours"}},
      {"field-norm", "Size of the field", "‖ξ‖, which is 0 at a fixed point.", in_smooth,
       field_norm_figure},
      {"decomposition", "J = S + A",
       "The Jacobian where the run in focus now is: its symmetric, potential, part and its "
       "antisymmetric, Hamiltonian, part.",
       in_smooth, decomposition_figure},
      {"multipliers", "Eigenvalues of the step",
       "The rule's step, linearised where the run in focus now is. It contracts if all lie inside "
       "the unit circle.",
       in_smooth, multipliers_figure},
      {"variables", "Variables", "The variables of the run in focus, up to the first 32.",
       in_smooth, variables_figure},
      {"losses", "Losses", "Each player's loss in the run in focus.", in_smooth, losses_figure},
      {"space",
       "Phase space",
       "Three variables at once. Drag to turn it.",
       with_variables<3>,
       space_figure,
       {"space axes", "particles", "streamlines"}},
      {"ensemble",
       "Noisy ensemble",
       "Independent paths of a noisy run, and the covariance at which the Lyapunov equation says "
       "they settle.",
       with_variables<2>,
       ensemble_figure,
       {"plane axes", "paths"}},
      {"mean-square",
       "Mean square",
       "The squared distance from the fixed point: single noisy paths, their mean, and its "
       "prediction.",
       in_smooth,
       mean_square_figure,
       {"paths"}},

      {"convergence",
       "Steps to converge",
       "A sweep: steps until the losses, or the gap, stay within 0.5% of their range from rest. "
       "Click a curve to open that run.",
       can_sweep<1>,
       convergence_figure,
       {"sweep x"}},
      {"map",
       "Map of convergence",
       "A sweep over two settings of the run in focus. The line is where its spectral radius is 1. "
       "Click to open a run.",
       can_sweep<2>,
       map_figure,
       {"sweep x", "sweep y"}},
      {"bifurcation",
       "Bifurcation diagram",
       "A sweep: where the rule in focus settles or turns, from six starts, beside its rest "
       "points. Click a branch to open it.",
       can_sweep<1>,
       bifurcation_figure,
       {"sweep parameter"}},
      {"covariance",
       "Variance under noise",
       "A sweep: the total variance along one long path, against the Lyapunov equation's.",
       in_smooth,
       covariance_figure,
       {"sweep x"}},
      {"growth",
       "Regimes of relative noise",
       "A sweep: below 1 a run converges. The mean square, single paths and the noiseless run can "
       "each pass 1 at a different place.",
       in_smooth,
       growth_figure,
       {"sweep x"}},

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
       with_modes,
       quality_figure,
       {"seconds"}},
      {"gan-losses",
       "Losses",
       "Both networks' losses on one batch.",
       in_gan,
       gan_losses_figure,
       {"seconds"}},
      {"divergence",
       "Divergence from the data",
       "The Jensen–Shannon divergence of 2500 samples from the data, on a 20 × 20 grid: 0 if they "
       "agree, and 1 if they never meet.",
       in_gan,
       divergence_figure,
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
      {"seeds",
       "Repeat over seeds",
       "Every run again under several seeds, so that no lucky one passes for a result.",
       in_gan,
       seeds_figure,
       {"seeds"}},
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
  const std::vector<std::string>& named = scenario.view().figures;
  std::vector<const FigureInfo*> shown(named.empty() ? std::min<std::size_t>(possible.size(), 4)
                                                     : named.size());
  for (std::size_t i = 0; i < named.size(); ++i) {
    const auto found = std::ranges::find(possible, named[i], &FigureInfo::id);
    if (found != possible.end() && !std::ranges::contains(shown, *found)) shown[i] = *found;
  }
  for (const FigureInfo* usual : possible) {
    const auto gap = std::ranges::find(shown, nullptr);
    // A Bloch sphere shows all of a single qubit's state, so its matrix would add nothing.
    const bool redundant = usual->build == density_matrices_figure &&
                           std::ranges::max(scenario.game().as<StrategicSpec>().dimensions) == 2;
    if (gap != shown.end() && !redundant && !std::ranges::contains(shown, usual)) *gap = usual;
  }
  std::erase(shown, nullptr);
  return shown;
}

const FigureInfo& named_figure(const Scenario& scenario, const Node& id) {
  const auto figures = figures_for(scenario);
  Words ids;
  for (const FigureInfo* info : figures) ids.push_back(info->id);
  return *figures[id.one_of(ids)];
}

void check_figure_ids(const Scenario& scenario) {
  const Json ids = scenario.view().figures;
  for (Index i = 0; i < std::ssize(ids); ++i) {
    if (!std::ranges::contains(figure_catalogue(), ids[i].get<std::string>(), &FigureInfo::id))
      named_figure(scenario, Node(ids, "view.figures").at(i));
  }
}

Sections findings_text(const Scene& scene) {
  if (scene.concealed || !scene.analysis.reported) return {};
  switch (scene.game().kind) {
    case Kind::quantum: return quantum_findings(scene);
    case Kind::matrix:
    case Kind::population: return classical_findings(scene);
    case Kind::smooth: return smooth_findings(scene);
    case Kind::gan: return {};
  }
  std::unreachable();
}

}  // namespace saddle
