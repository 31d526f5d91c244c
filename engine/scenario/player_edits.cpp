#include "engine/scenario/player_edits.h"

#include "engine/families/strategic/origins.h"
#include "engine/rules/run_reader.h"

namespace saddle {

Json& written_player(Json& run, Index count, Index player) {
  if (!run.contains(kPlayersKey)) run[kPlayersKey] = std::vector<Json>(count, Json::object());
  return run[kPlayersKey][player];
}

void set_player_setting(Edit& edit, Index run, Index player, std::string_view key,
                        const Json& value) {
  Json& whole = edit.json["runs"][run];
  Json& own = written_player(whole, edit.before.game().count(), player);
  own[key] = value;
  if (key == "rule" && value == whole["rule"]) {
    own.erase("rule");
    own.erase(kFormulaKey);
  } else if (key == "rule") {
    own[kFormulaKey] = simultaneous_rule().formulas[0];
  }
  own = conformed_player(own, whole, edit.before.game().can);
}

Json conformed_player(const Json& player, const Json& run, const Capabilities& can) {
  const Node whole(run, "");
  const Node own(player, "");
  const RuleInfo& shared = read_rule(whole);
  const bool stepped = shared.motion == Motion::stepped;
  const RuleInfo& rule = stepped && player.contains("rule") ? read_rule(own) : shared;
  Words keys;
  if (stepped) keys.emplace_back("rule");
  if (stepped && rule.typed) keys.push_back(kFormulaKey);
  for (const Setting& setting : player_settings(rule, can, run, player)) keys.push_back(setting.id);
  Json kept = Json::object();
  for (const auto& [key, value] : player.items()) {
    if (std::ranges::contains(keys, key)) kept[key] = value;
  }
  return kept;
}

void carry_players(Json& scenario, const std::vector<Index>& sources) {
  for (Json& run : scenario["runs"]) {
    if (!run.contains(kPlayersKey)) continue;
    const Json old = std::exchange(run[kPlayersKey], Json::array());
    for (const Index source : sources)
      run[kPlayersKey].push_back(source == kNew ? Json::object() : old[source]);
  }
}

}  // namespace saddle
