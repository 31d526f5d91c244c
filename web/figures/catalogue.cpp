#include "web/figures/catalogue.h"

#include "engine/families/gan/gan_spec.h"
#include "engine/families/strategic/strategic_spec.h"
#include "engine/math/hermitian.h"
#include "engine/scenario/sweep_axis.h"
#include "web/figures/gan/gan_charts.h"
#include "web/figures/gan/gan_pictures.h"
#include "web/figures/gan/step_figure.h"
#include "web/figures/gan/training_sweeps.h"
#include "web/figures/gradient/ensembles.h"
#include "web/figures/gradient/mechanics_figures.h"
#include "web/figures/gradient/noise_sweep_figures.h"
#include "web/figures/gradient/plane.h"
#include "web/figures/gradient/smooth_findings.h"
#include "web/figures/matrix/classical_findings.h"
#include "web/figures/matrix/joint_play_figures.h"
#include "web/figures/matrix/population_figures.h"
#include "web/figures/matrix/simplex_portrait.h"
#include "web/figures/quantum/bloch.h"
#include "web/figures/quantum/quantum_findings.h"
#include "web/figures/quantum/quantum_states.h"
#include "web/figures/quantum/theorems.h"
#include "web/figures/shared/bifurcation.h"
#include "web/figures/shared/chaos.h"
#include "web/figures/shared/clouds.h"
#include "web/figures/shared/spread.h"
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

bool with_cloud(const Scenario& scenario) {
  const GameSpec& game = scenario.game();
  if (!in_classical(scenario)) return in_quantum(scenario);
  return game.size() <= 32 &&
         (game.count() == 1 ? game.size() > 2 : game.slices[0].size > 1 && game.slices[1].size > 1);
}
bool with_coupling(const Scenario& scenario) {
  return maybe_zero_sum(scenario) && std::ranges::any_of(scenario.runs(), [](const RunSpec& run) {
           return !run.scoring.regularizer.is_entropy();
         });
}
bool with_joint_play(const Scenario& scenario) {
  return in_classical(scenario) && scenario.game().count() == 2;
}
bool with_exponent(const Scenario& scenario) {
  return scenario.game().freedom() > 0 &&
         first_run(scenario, [&](Index run) { return has_lyapunov_exponent(scenario, run); });
}
bool with_exponent_map(const Scenario& scenario) {
  const auto run = with_exponent(scenario) ? swept_run(scenario, 2) : std::nullopt;
  return run && has_lyapunov_exponent(scenario, *run);
}
bool with_section(const Scenario& scenario) { return sectioned_run(scenario).has_value(); }
bool with_seeds(const Scenario& scenario) { return scenario.is_random(); }
bool with_paths(const Scenario& scenario) {
  return !scenario.game().can.sampled && std::ranges::any_of(scenario.runs(), &RunSpec::is_random);
}
bool with_paths_portrait(const Scenario& scenario) {
  return with_paths(scenario) && has_simplex_portrait(scenario);
}
bool with_population(const Scenario& scenario) { return moran_run(scenario).has_value(); }

}  // namespace

std::string_view question_text(Asks question) {
  constexpr std::array texts{
      "Where does it go?",           "Does it settle?", "What do the players get?",
      "What is conserved?",          "Is it regular?",  "What does chance do?",
      "What if the settings change?"};
  return texts[std::to_underlying(question)];
}

// For each kind of game, the first four that apply are shown unless the view says otherwise.
// NOLINTNEXTLINE(readability-function-size): it is one table.
std::span<const FigureInfo> figure_catalogue() {
  using enum Asks;
  static const std::vector<FigureInfo> catalogue{
      {"bloch", where, "Bloch spheres",
       "Each qubit's state ρ = (I + xX + yY + zZ)/2, after the paper's Figure 2. Drag to turn the "
       "spheres, or drag a start.",
       with_qubits, bloch_figure},
      {"density-matrices", where, "Density matrices",
       "Each entry of each player's state, in the run in focus: its area is its size, and its "
       "colour its phase.",
       in_quantum, density_matrices_figure},
      {"portrait",
       where,
       "Phase portrait",
       "Where learning leads from every start. Drag the start, or click to add an orbit.",
       has_simplex_portrait,
       portrait_figure,
       {"particles", "streamlines", "shading", "contours"}},
      {"strategies", where, "Strategies", "Each coordinate of the run in focus, over time.",
       in_strategic, strategies_figure},
      {"relative-entropy", conserves, "Relative entropy",
       "H = Σ S(equilibrium ‖ state). The flow conserves it when a fully mixed equilibrium exists.",
       maybe_zero_sum, relative_entropy_figure},
      {"gap", settles, "Gap",
       "What the players would gain, in all, by best responses: to the last strategies, and to "
       "their time average.",
       in_strategic, gap_figure},
      {"payoffs", earns, "Payoffs", "Each player's expected payoff in the run in focus.",
       in_strategic, payoffs_figure},
      {"averages", settles, "Time averages",
       "The mean of the strategies played so far, in the run in focus.", in_strategic,
       averages_figure},
      {"regret", earns, "Regret",
       "How much more the best fixed strategy would have earned, on average, summed over the "
       "players.",
       in_classical, regret_figure},
      {"entropy-shares", conserves, "Shares of H",
       "Theorem 4.2: under the flow the players trade relative entropy, and the total stays.",
       maybe_zero_sum, entropy_shares_figure},
      {"entropy-change", conserves, "Change of H in a step",
       "Corollaries 3.3 and 3.4: each step of MMWU changes H by a known amount, within known "
       "bounds.",
       in_quantum_pair, entropy_change_figure},
      {"entropy-rate", conserves, "ΔH/μ as μ shrinks",
       "Theorem 3.5: the change of H in a step, divided by the step, goes to 0.", in_quantum_pair,
       entropy_rate_figure},
      {"flow-limit", settles, "Steps against the flow",
       "Observation 4.1: as its step shrinks, MMWU closes in on the flow.", in_strategic,
       flow_limit_figure},
      {"eigenvalues", where, "First eigenvalues",
       "After the paper's Figure 1: for each of the first two players, the eigenvalue that goes "
       "with its first basis state.",
       in_quantum, eigenvalue_plane_figure},
      {"cloud", conserves, "Cloud of starts",
       "Lemmas 4.7 and 4.8: a cloud of scores, less each player's first (A′ = A − A₁₁I), under the "
       "flow and under steps.",
       with_cloud, cloud_figure},
      {"volume", conserves, "Volume of the cloud",
       "Measured in all the canonical coordinates. In a zero-sum game the flow and alternating "
       "steps keep it, and simultaneous steps inflate it.",
       with_cloud, volume_figure},
      {"returns",
       chaos,
       "Returns to the start",
       "Theorem 4.3: with a fully mixed equilibrium, almost every orbit of the flow comes back as "
       "near as you like.",
       in_strategic,
       returns_figure,
       {"within"}},
      {"spectrum", where, "Spectrum",
       "The eigenvalues of each player's state, in the run in focus.", in_quantum, spectrum_figure},
      {"purity", where, "Purity", "Tr ρ², which is 1 for a pure state.", in_quantum, purity_figure},
      {"entropy", where, "Entropy", "−Tr ρ log ρ of each player's strategy.", in_strategic,
       entropy_figure},

      {"plane",
       where,
       "Phase plane",
       "The field of the run in focus. Drag to pan, scroll to zoom, click to add an orbit; the "
       "pointer shows the rule's arrows.",
       with_variables<2>,
       plane_figure,
       {"plane axes", "particles", "streamlines", "shading", "contours"}},
      {"field-norm", settles, "Size of the field", "‖ξ‖, which is 0 at a fixed point.", in_smooth,
       field_norm_figure},
      {"decomposition", settles, "J = S + A",
       "The Jacobian where the run in focus now is: its symmetric, potential, part and its "
       "antisymmetric, Hamiltonian, part.",
       in_smooth, decomposition_figure},
      {"multipliers", settles, "Eigenvalues of the step",
       "The rule's step, linearised where the run in focus now is. It contracts if all lie inside "
       "the unit circle.",
       in_smooth, multipliers_figure},
      {"variables", where, "Variables", "The variables of the run in focus, up to the first 32.",
       in_smooth, variables_figure},
      {"losses", earns, "Losses", "Each player's loss in the run in focus.", in_smooth,
       losses_figure},
      {"space",
       where,
       "Phase space",
       "Three variables at once. Drag to turn it.",
       with_variables<3>,
       space_figure,
       {"space axes", "particles", "streamlines"}},
      {"ensemble",
       chance,
       "Noisy ensemble",
       "Independent paths of a noisy run, and the covariance at which the Lyapunov equation says "
       "they settle.",
       with_variables<2>,
       ensemble_figure,
       {"plane axes", "paths"}},
      {"mean-square",
       chance,
       "Mean square",
       "The squared distance from the fixed point: single noisy paths, their mean, and its "
       "prediction.",
       in_smooth,
       mean_square_figure,
       {"paths"}},

      {"convergence",
       settings,
       "Steps to converge",
       "A sweep: steps until the losses, or the gap, stay within 0.5% of their range from rest. "
       "Click a curve to open that run.",
       can_sweep<1>,
       convergence_figure,
       {"sweep x"}},
      {"map",
       settings,
       "Map of convergence",
       "A sweep over two settings of the run in focus. The line is where its spectral radius is 1. "
       "Click to open a run.",
       can_sweep<2>,
       map_figure,
       {"sweep x", "sweep y"}},
      {"bifurcation",
       settings,
       "Bifurcation diagram",
       "A sweep: where the rule in focus settles or turns, from six starts, beside its rest "
       "points. Click a branch to open it.",
       can_sweep<1>,
       bifurcation_figure,
       {"sweep parameter"}},
      {"covariance",
       chance,
       "Variance under noise",
       "A sweep: the total variance along one long path, against the Lyapunov equation's.",
       in_smooth,
       covariance_figure,
       {"sweep x"}},
      {"growth",
       chance,
       "Regimes of relative noise",
       "A sweep: below 1 a run converges. The mean square, single paths and the noiseless run can "
       "each pass 1 at a different place.",
       in_smooth,
       growth_figure,
       {"sweep x"}},

      {"samples", where, "Samples",
       "Generated samples against the real data, over the discriminator's verdict.", in_gan,
       samples_figure},
      {"modes",
       settles,
       "Modes found",
       "The centres that get at least 1% of 2500 samples, within max(3·spread, 0.15).",
       with_modes,
       modes_figure,
       {"seconds"}},
      {"quality",
       settles,
       "Quality",
       "The share of samples within max(3·spread, 0.15) of a centre.",
       with_modes,
       quality_figure,
       {"seconds"}},
      {"gan-losses",
       earns,
       "Losses",
       "Both networks' losses on one batch.",
       in_gan,
       gan_losses_figure,
       {"seconds"}},
      {"divergence",
       settles,
       "Divergence from the data",
       "The Jensen–Shannon divergence of 2500 samples from the data, on a 20 × 20 grid: 0 if they "
       "agree, and 1 if they never meet.",
       in_gan,
       divergence_figure,
       {"seconds"}},
      {"density", where, "Generated density", "A kernel estimate from 2500 samples.", in_gan,
       density_figure},
      {"discriminator", where, "Discriminator's pull",
       "The discriminator's verdict, and the direction in which it draws each sample.", in_gan,
       discriminator_figure},
      {"warp", where, "Generator's warp", "The image of a square grid of latents within ±2.",
       with_flat_latent, warp_figure},
      {"film", where, "Film strip", "Snapshots over the training so far. Click one to go there.",
       in_gan, film_figure},
      {"one-step", where, "One step, explained",
       "The last step of the run in focus: noise → G → samples → D → losses, and what moved. Step "
       "either network by hand.",
       in_gan, one_step_figure},
      {"training-sweep",
       settings,
       "Sweep of training",
       "A sweep: each run is trained up to the stop at several values of a setting. Click a point "
       "to open that run.",
       in_gan,
       training_sweep_figure,
       {"sweep x"}},
      {"training-map",
       settings,
       "Map of training",
       "A sweep over two settings of the run in focus, such as the step and one network's rate. "
       "Click to open a run.",
       in_gan,
       training_map_figure,
       {"sweep x", "sweep y"}},
      {"seeds",
       chance,
       "Repeat over seeds",
       "Every run again under several seeds, so that no lucky one passes for a result.",
       with_seeds,
       seeds_figure,
       {"seeds", "banded"}},

      {"coupling", conserves, "Fenchel coupling",
       "Σ h(x*) + h*(w) − ⟨w, x*⟩, for the regulariser h and an equilibrium x*. A zero-sum flow "
       "conserves it. Under entropy it is H.",
       with_coupling, coupling_figure},
      {"joint-play", earns, "Joint play",
       "How often each pair of strategies has been played, in the run in focus.", with_joint_play,
       joint_play_figure},
      {"coarse-gap", earns, "Gap to a coarse correlated equilibrium",
       "The most that a player would have gained by any fixed strategy. At 0 the joint play is a "
       "coarse correlated equilibrium.",
       with_joint_play, coarse_gap_figure},
      {"lyapunov", chaos, "Lyapunov exponent",
       "How fast nearby runs have parted so far. It falls to 0 on a regular orbit, and stays above "
       "0 in chaos.",
       with_exponent, lyapunov_figure},
      {"lyapunov-map",
       chaos,
       "Map of the Lyapunov exponent",
       "A sweep over two settings, or two coordinates of the start. Click to open a run.",
       with_exponent_map,
       lyapunov_map_figure,
       {"sweep x", "sweep y"}},
      {"section",
       chaos,
       "Poincaré section",
       "Where a flow rises through a plane. A regular orbit leaves a curve, and a chaotic one a "
       "scatter.",
       with_section,
       section_figure,
       {"section", "crossings"}},
      {"paths",
       chance,
       "Cloud of paths",
       "Where many independent paths of a random run now are.",
       with_paths_portrait,
       paths_figure,
       {"paths"}},
      {"spread",
       chance,
       "Spread of paths",
       "The median of many independent paths of each random run, in a band that holds 80% of them.",
       with_paths,
       spread_figure,
       {"paths", "banded"}},
      {"fixation",
       chance,
       "Chances of fixation",
       "The chance that one mutant takes over a population of another strategy, without further "
       "mutation.",
       with_population,
       fixation_figure,
       {"trials"}},
      {"stationary",
       chance,
       "Stationary distribution",
       "Under mutation, the share of all time in which so many individuals play each strategy.",
       with_population,
       stationary_figure,
       {"trials"}},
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

// It runs several times a frame, so it asks no more figures whether they apply than it must.
std::vector<const FigureInfo*> shown_figures(const Scenario& scenario) {
  const auto all = figure_catalogue();
  const std::vector<std::string>& named = scenario.view().figures;
  std::vector<const FigureInfo*> shown(named.empty() ? 4 : named.size());
  const auto suits = [&](const FigureInfo& figure) {
    return !std::ranges::contains(shown, &figure) && figure.applies(scenario);
  };
  for (std::size_t i = 0; i < named.size(); ++i) {
    const auto found = std::ranges::find(all, named[i], &FigureInfo::id);
    if (found != all.end() && suits(*found)) shown[i] = &*found;
  }
  for (const FigureInfo& usual : all) {
    const auto gap = std::ranges::find(shown, nullptr);
    if (gap == shown.end() || !suits(usual)) continue;
    // A Bloch sphere shows all of a single qubit's state, so its matrix would add nothing.
    const bool redundant = usual.build == density_matrices_figure &&
                           std::ranges::max(scenario.game().as<StrategicSpec>().dimensions) == 2;
    if (!redundant) *gap = &usual;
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
