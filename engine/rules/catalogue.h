#pragma once

#include <span>

#include "engine/games/kind.h"
#include "engine/rules/protocols.h"
#include "engine/rules/rule.h"
#include "engine/scenario/setting.h"

namespace saddle {

/// How a rule moves, which decides the settings that it shares with others.
enum class Motion : std::uint8_t {
  flow,       ///< ẇ = −ξ.
  protocol,   ///< A flow in probabilities.
  stepped,    ///< w ← w − η·P(g).
  rounds,     ///< Repeated play.
  certified,  ///< Stepped, with its step and length set by an accuracy.
};

/// What decides whether a rule makes sense in a game.
struct Situation {
  Kind kind;
  bool policy_field = false;
  bool one_observable = false;  ///< A quantum game given as two-player zero-sum.
};

struct RuleInfo {
  template <class S>
  using Factory = std::unique_ptr<Rule<S>> (*)(const Json& run, Index size);

  std::string_view id;
  std::array<std::string_view, 3> names;  ///< Under gradients, in matrix games, in quantum games.
  std::string_view help;
  Motion motion;
  /// Why the rule means nothing in a situation, or "" if it does mean something.
  std::string_view (*objection)(const Situation&);
  Settings settings;
  Factory<double> make = nullptr;
  Factory<float> make_single = nullptr;
  Protocol (*protocol)(const Json& run, double width) = nullptr;

  std::string_view name(const Situation& situation) const;
  bool is_continuous() const { return motion == Motion::flow || motion == Motion::protocol; }
};

std::span<const RuleInfo> rule_catalogue();
/// The entry of a run that has been read.
const RuleInfo& rule_of(const Json& run);

}  // namespace saddle
