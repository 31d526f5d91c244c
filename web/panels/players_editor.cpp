#include "web/panels/players_editor.h"

#include <fmt/format.h>

#include "engine/formula/rule_program.h"
#include "engine/rules/player_reader.h"
#include "engine/scenario/player_edits.h"

namespace saddle {
namespace {

void player_editor(Form& form, const EditedRun& edited, int player) {
  const Scenario& scenario = form.scenario();
  const RunSpec& spec = edited.spec;
  const Index run = edited.index;
  const std::string name = fmt::format("run.{}.players.{}", run, player);
  const std::string& owner = scenario.game().players[player];
  const Json own = spec.players.empty() ? Json::object() : spec.json[kPlayersKey][player];
  const RuleInfo& rule = player_rule(spec, Node(own, ""));
  const auto setter = [&](std::string_view key) {
    return edited.timed<Json>(
        [=](Edit& edit, const Json& value) { set_player_setting(edit, run, player, key, value); });
  };
  form.caption(owner);
  if (can_be_mixed(*spec.rule)) {
    form.select({name + ".rule", "Rule", fmt::format("The rule that {} follows.", owner)},
                rule_options(scenario.situation(spec), can_be_mixed), std::string(rule.id),
                setter("rule"));
  }
  if (own.contains(kFormulaKey)) {
    form.text(
        {name + ".formula", fmt::format("Formula of {}", owner), "Enter starts another line."},
        own[kFormulaKey], setter(kFormulaKey), Text::rows);
    if (!spec.own_rules.empty())
      form.typeset(name + ".formula",
                   [&] { return spec.own_rules[player].formula->program->source.tex(); });
  }
  for (const Setting& setting : player_settings(rule, scenario.game().can, spec.json, own)) {
    // One order of play has one set of settings.
    if (can_be_mixed(rule) || !std::ranges::contains(rule.settings, setting.id, &Setting::id))
      form.setting(name, setting, own.value(setting.id, setting.fallback), setter(setting.id));
  }
}

}  // namespace

Options rule_options(const Situation& situation, bool (*suits)(const RuleInfo&)) {
  Options rules;
  for (const RuleInfo& rule : rule_catalogue()) {
    if (rule.objection(situation).empty() && suits(rule))
      rules.push_back(
          {std::string(rule.id), std::string(rule.name(situation)), std::string(rule.help)});
  }
  return rules;
}

void players_editor(Form& form, const EditedRun& run) {
  const int count = form.scenario().game().count();
  if (count < 2 || !objection_to_players(*run.spec.rule).empty() ||
      !form.fold("run.players",
                 form.scenario().game().can.sampled ? "Each network" : "Each player"))
    return;
  for (int player = 0; player < count; ++player) player_editor(form, run, player);
}

}  // namespace saddle
