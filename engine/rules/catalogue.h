#pragma once

#include <span>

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
};

/// What decides whether a rule makes sense in a game.
struct Situation {
  Capabilities can;
  bool policy_field = false;
};

struct RuleInfo {
  template <class S>
  using Factory = std::unique_ptr<Rule<S>> (*)(const RunSpec& run, Index size);

  std::string_view id;
  std::array<std::string_view, 3> names;  ///< Under gradients, in matrix games, in quantum games.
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
  /// Of a certified rule: sets the run's step and its guarantee.
  void (*certify)(RunSpec& run, const Capabilities& can) = nullptr;
  /// The rule in the notation of typed rules, if that can say it. Its parameter is the first
  /// setting. A second formula serves when the last setting, a flag, is on.
  std::array<std::string_view, 2> formulas;
  /// Whether the run brings the formula.
  bool typed = false;

  std::string_view name(const Situation& situation) const;
  bool is_continuous() const { return motion == Motion::flow || motion == Motion::protocol; }
};

std::span<const RuleInfo> rule_catalogue();

/// The catalogue has the typed rule that steps. This gives the one for a formula's form.
const RuleInfo& typed_rule(std::string_view formula);

// The rules that theorems are about.
const RuleInfo& flow_rule();
const RuleInfo& simultaneous_rule();
const RuleInfo& alternating_rule();

}  // namespace saddle
