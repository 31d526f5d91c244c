#pragma once

#include <span>
#include <tuple>

#include "engine/base/setting.h"
#include "engine/model/capabilities.h"
#include "engine/rules/protocols.h"
#include "engine/rules/rule.h"

namespace saddle {

/// How a rule moves, which decides the settings that it shares with others.
enum class Motion : std::uint8_t {
  flow,       ///< ẇ = −ξ.
  protocol,   ///< A flow of shares.
  stepped,    ///< w ← w − η·P(g).
  rounds,     ///< Rounds of play, each a reply to the past ones.
  certified,  ///< Stepped, with its step and length set by the accuracy that it guarantees.
  births,     ///< One birth and one death at a time, in a finite population.
};

/// What decides whether a rule makes sense in a game.
struct Situation {
  Capabilities can;
  bool policy_field = false;
  bool regularised = false;  ///< By another regulariser than entropy.
};

struct RuleInfo {
  template <class S>
  using Factory = std::unique_ptr<Rule<S>> (*)(const RunSpec& run, Index size);

  std::string_view id;
  /// Under gradients, in matrix games, in quantum games, and with another regulariser.
  std::array<std::string_view, 4> names;
  std::string_view help;
  Motion motion;
  /// Why the rule means nothing in a situation, or "" if it does mean something.
  std::string_view (*objection)(const Situation&);
  RuleTraits traits;
  /// One for each field of the rule's options, with that field's name as its id.
  Settings settings;
  Factory<double> make = nullptr;
  Factory<float> make_single = nullptr;
  Factory<Traced> make_traced = nullptr;
  /// The flow of shares that a rule with no formula is, or that its rounds follow on average.
  Protocol (*protocol)(double width) = nullptr;
  /// Of a rule with no `step`: sets the run's, and what else follows from its settings.
  void (*complete)(RunSpec& run, const Capabilities& can) = nullptr;
  /// The rule in the notation of typed rules, if that can say it. Its parameter is the first
  /// setting. A second formula serves when the last setting, a flag, is on.
  std::array<std::string_view, 2> formulas;
  /// Whether the run brings the formula.
  bool typed = false;
  /// Whether a rule with no formula differentiates a player's gradient in its own variables.
  bool uses_own_curvature = false;

  template <class S>
  Factory<S> factory() const {
    return std::get<Factory<S>>(std::tuple(make, make_single, make_traced));
  }
  std::string_view name(const Situation& situation) const;
  /// Whether it acts on w at a step of the run's choosing, rather than on shares.
  bool moves_w() const { return motion == Motion::flow || motion == Motion::stepped; }
  bool is_continuous() const { return motion == Motion::flow || motion == Motion::protocol; }
};

std::span<const RuleInfo> rule_catalogue();

/// The catalogue has the typed rule that steps. This gives the one for a formula's form.
const RuleInfo& typed_rule(std::string_view formula);

/// The flow that the Moran process follows as its population grows. No scenario can name it.
const RuleInfo& infinite_population_rule();

// The rules that theorems are about.
const RuleInfo& flow_rule();
const RuleInfo& simultaneous_rule();
const RuleInfo& alternating_rule();

}  // namespace saddle
