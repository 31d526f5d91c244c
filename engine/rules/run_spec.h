#pragma once

#include <memory>
#include <optional>
#include <span>

#include "engine/base/fields.h"
#include "engine/formula/names.h"
#include "engine/formula/operation.h"
#include "engine/model/capabilities.h"
#include "engine/model/scoring.h"
#include "engine/rules/objective.h"

namespace saddle {

struct RuleInfo;
struct RuleProgram;

/// The step η at step number t is size/t^decay.
struct StepSchedule {
  double size = 0;
  double decay = 0;

  /// Steps are numbered from 1.
  double at(Step number) const { return decayed(size, static_cast<double>(number)); }
  template <class S>
  S decayed(S first, S number) const {
    return decay == 0 ? first : first / calculate<S>(Op::power, number, decay);
  }
};

enum class Descent : std::uint8_t { plain, momentum, rmsprop, adam };
BOOST_DESCRIBE_ENUM(Descent, plain, momentum, rmsprop, adam)

struct OptimizerSpec {
  Descent descent = Descent::plain;
  double momentum = 0;
  Step since = 0;  ///< The steps before its memory begins.
};

/// How one player differs from the others, beside its rule.
struct PlayerSpec {
  Slice slice;
  double rate = 1;  ///< Multiplies its step, or its speed in a flow.
  OptimizerSpec optimizer;
};

enum class Fitness : std::uint8_t { exponential, linear };
BOOST_DESCRIBE_ENUM(Fitness, exponential, linear)

/// A finite population under the Moran process.
struct MoranSpec {
  Index size;
  double intensity;
  Fitness fitness;
  double mutation;
};
BOOST_DESCRIBE_STRUCT(MoranSpec, (), (size, intensity, fitness, mutation))

/// Each is named by the key that holds its size.
enum class NoiseForm : std::uint8_t { amplitude, relative, plays };
BOOST_DESCRIBE_ENUM(NoiseForm, amplitude, relative, plays)

struct NoiseSpec {
  NoiseForm form;
  double size;
  Matrix covariance;  ///< Of additive noise at amplitude 1. Empty for the identity.

  bool operator==(const NoiseSpec& other) const {
    return form == other.form && size == other.size &&
           std::ranges::equal(covariance.reshaped(), other.covariance.reshaped());
  }
};

/// What a rule with a guarantee promises: a gap below `accuracy`, after so many steps.
struct Guarantee {
  double accuracy;
  Step steps;
};

/// What a result holds only if the run's `measure` asks for it.
enum class CostlyMeasure : std::uint8_t { rest_points, lyapunov, joint_play };
inline constexpr std::string_view kMeasureKey = "measure";
inline constexpr std::string_view kFormulaKey = "formula";
inline constexpr std::string_view kPlayersKey = "players";
inline constexpr std::string_view kChangesKey = "changes";
inline constexpr std::string_view kLabelKey = "label";
inline constexpr std::array<std::string_view, 3> kCostlyMeasureIds{"restPoints", "lyapunov",
                                                                   "jointPlay"};
inline std::string_view id_of(CostlyMeasure measure) {
  return kCostlyMeasureIds[std::to_underlying(measure)];
}

/// What studies and measures may assume of a rule.
struct RuleTraits {
  /// Apart from its memory and the order of the players, it moves along −ξ itself.
  bool follows_field = false;
  /// Its step is exactly w ← w − ηξ, so the theorems on MMWU hold of it.
  bool plain_descent = false;
  /// It moves at a rate of about 1 whatever the size of the payoffs.
  bool unit_speed = false;
  /// Its state is a belief, and what it plays is the best reply to that.
  bool plays_replies = false;
  /// Its rest points are not the game's equilibria, but near them.
  bool perturbed = false;
  /// It is a flow of shares in which a strategy that is not played stays so.
  bool keeps_faces = false;
  /// Its field jumps at a mixed equilibrium, so runs switch ever faster there, and all become one.
  bool jumps_at_rest = false;
};

/// A rule's program, with the values of its parameters.
struct RuleFormula {
  std::shared_ptr<const RuleProgram> program;
  std::vector<double> parameters;
  bool keeps_masks = false;  ///< Whether its state is scores, of which some may be masked.
};

/// What a run must suit.
struct RunContext {
  const Capabilities& can;
  const std::vector<Slice>& players;
  const Parameters& parameters;

  Index size() const { return players.back().end(); }
};

/// One of a scenario's runs, checked.
struct RunSpec {
  const RuleInfo* rule;
  /// For a flow, the size is the interval between reports. Under a guarantee it is for payoffs of
  /// width 1.
  StepSchedule step;
  OptimizerSpec optimizer;
  bool policy_field = false;
  Scoring scoring;
  std::vector<PlayerSpec> players;  ///< Empty if they are all alike.
  /// A run for each player, if they follow different rules. Only what concerns the rule counts.
  std::vector<RunSpec> own_rules;
  std::optional<NoiseSpec> noise;
  Objective objective;
  std::optional<MoranSpec> moran;
  std::optional<Guarantee> guarantee;
  std::vector<CostlyMeasure> measures;
  std::optional<RuleFormula> formula;  ///< If the rule has one, it is what runs.
  RuleTraits traits;
  std::string label;  ///< Its name, if it has been given one.
  /// As it is saved, with its defaults filled in. The rule reads its own options from this.
  Json json;

  // A run with `changes` is a chain of phases, each a whole run that takes over from the last.
  std::shared_ptr<const RunSpec> next;
  Step since = 0;       ///< The steps before this phase.
  Step rule_since = 0;  ///< The steps before its rule's memory begins.

  /// This phase, and those after it.
  std::vector<const RunSpec*> phases() const;
  /// The phase that takes the step with this number, from 1.
  const RunSpec& phase_of(Step number) const;
  /// The last step of this phase.
  Step until() const { return next ? next->since : std::numeric_limits<Step>::max(); }
  /// As a run that never changes would be written.
  Json unchanging() const;
  /// Whether the step decays, in any phase.
  bool decays() const;

  bool has_noise(NoiseForm form) const { return noise && noise->form == form; }
  bool is_random() const { return noise || moran || (next && next->is_random()); }
  const OptimizerSpec& optimizer_of(Index player) const {
    return players.empty() ? optimizer : players[player].optimizer;
  }
  bool measures_too(CostlyMeasure measure) const;
  /// The rules that are followed: the players' own, or else this.
  std::span<const RunSpec> rules() const {
    return own_rules.empty() ? std::span(this, 1) : own_rules;
  }
  /// Without noise, and with a finite population made infinite.
  RunSpec without_chance() const;
  /// Whether it is a flow along the gains, with any regulariser and rates. In a zero-sum game that
  /// conserves the players' Fenchel couplings, summed over their rates.
  bool is_leader_flow() const;
  /// Whether it is ẇ = −ξ itself: gradient flow, or the replicator.
  bool is_plain_flow() const;
  /// Whether a strategy that is not played stays so, as on scores with a steep regulariser.
  bool keeps_faces() const;
  bool rests_with_replicator() const { return keeps_faces() && !traits.perturbed; }
  /// Whether its formula uses t.
  bool is_timed() const;
  /// Whether a step near a point has one linearisation, whatever is in memory.
  bool can_linearise() const;
  /// How long it runs when the scenario has no stop.
  Step default_steps() const { return guarantee ? guarantee->steps : 1000; }
};

}  // namespace saddle
