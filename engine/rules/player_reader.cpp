#include "engine/rules/player_reader.h"

#include <fmt/format.h>

#include "engine/rules/run_reader.h"

namespace saddle {
namespace {

/// The player's rule with its own keys, as a run.
Json own_rule_json(const RunSpec& run, const RuleInfo& rule, const Node& player,
                   const Json& settings) {
  Json own = run_json(rule);
  for (const Setting& setting : rule.settings) own[setting.id] = settings[setting.id];
  if (rule.typed)
    own[kFormulaKey] = player.has(kFormulaKey) || &rule != run.rule ? player[kFormulaKey].json()
                                                                    : run.json[kFormulaKey];
  if (run.policy_field) own["field"] = run.json["field"];
  return own;
}

bool repeats_the_run(const Json& own, const RunSpec& run) {
  return std::ranges::all_of(own.items(), [&](const auto& entry) {
    return run.json.value(entry.key(), Json()) == entry.value();
  });
}

/// Only the keys that were written, since the others follow the run.
Json saved_player(const Node& player) {
  Json saved = player.json();
  if (saved.value(kRateId, 0.0) == 1) saved.erase(kRateId);
  return saved;
}

Words other_player_keys(const RuleInfo& rule) {
  if (rule.motion != Motion::stepped) return {};
  return rule.typed ? Words{"rule", kFormulaKey} : Words{"rule"};
}

void add_own_rules(RunSpec& run, const std::vector<Json>& rules, const Node& list,
                   const RunContext& context) {
  run.traits = {.follows_field = true, .perturbed = run.scoring.exploration > 0};
  for (Index i = 0; const Json& rule : rules) {
    const Node player = list.at(i++);
    const RunSpec& own = run.own_rules.emplace_back(read_run(Node(rule, player.place()), context));
    if (!can_be_mixed(*own.rule))
      player.refuse(fmt::format("\"{}\" is an order of play, so all players follow it or none does",
                                own.rule->id));
    run.traits.follows_field &= own.traits.follows_field;
    run.traits.perturbed |= own.traits.perturbed;
  }
}

}  // namespace

std::string_view objection_to_players(const RuleInfo& rule) {
  if (rule.motion == Motion::protocol && rule.protocol != nullptr &&
      rule.protocol(1).flow != nullptr)
    return "is followed from switch to switch at one speed";
  return rule.is_continuous() || rule.motion == Motion::stepped ? "" : "has no step to multiply";
}

bool can_be_mixed(const RuleInfo& rule) {
  return rule.motion == Motion::stepped && &rule != &alternating_rule();
}

const RuleInfo& player_rule(const RunSpec& run, const Node& player) {
  player.expect_object();
  if (!player.has("rule")) return *run.rule;
  if (run.rule->motion != Motion::stepped)
    player["rule"].refuse("in a flow a player has its own rate, but not its own rule");
  const RuleInfo& rule = read_rule(player);
  if (rule.motion != Motion::stepped) player["rule"].refuse("a player's own rule must take steps");
  return rule;
}

void add_players(RunSpec& run, const Node& list, const RunContext& context) {
  const Index count = std::ssize(context.players);
  list.expect_list(count, count, "objects, one for each player,");
  Json saved = Json::array();
  std::vector<Json> rules;
  for (Index i = 0; i < count; ++i) {
    const Node player = list.at(i);
    const RuleInfo& rule = player_rule(run, player);
    const Settings allowed = player_settings(rule, context.can, run.json, player.json());
    refuse_idle_keys(player, allowed);
    const Json settings = read_settings(player, allowed, other_player_keys(rule));
    run.players.push_back({context.players[i], settings.value(kRateId, 1.0)});
    saved.push_back(saved_player(player));
    if (rule.motion != Motion::stepped) continue;
    run.players.back().optimizer = {settings["optimizer"], settings.value("momentum", 0.0)};
    rules.push_back(own_rule_json(run, rule, player, settings));
  }
  if (std::ranges::all_of(saved, &Json::empty)) return run.players.clear();
  if (const std::string_view why = objection_to_players(*run.rule); !why.empty())
    list.refuse(fmt::format("\"{}\" {}, so its players cannot differ", run.rule->id, why));
  run.json[kPlayersKey] = std::move(saved);
  run.traits.plain_descent = false;
  if (!std::ranges::all_of(rules, [&](const Json& own) { return repeats_the_run(own, run); }))
    add_own_rules(run, rules, list, context);
}

}  // namespace saddle
