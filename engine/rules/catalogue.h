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
  /// The flow of shares that the rule is, or that its rounds follow on average.
  Protocol (*protocol)(const RunSpec& run, double width) = nullptr;
  /// Of a certified rule: sets the run's step and its guarantee.
  void (*certify)(RunSpec& run, const Capabilities& can) = nullptr;

  std::string_view name(const Situation& situation) const;
  bool is_continuous() const { return motion == Motion::flow || motion == Motion::protocol; }
};

std::span<const RuleInfo> rule_catalogue();

// The rules that theorems are about.
const RuleInfo& flow_rule();
const RuleInfo& simultaneous_rule();
const RuleInfo& alternating_rule();

}  // namespace saddle
