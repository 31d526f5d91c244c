#include "engine/scenario/run_edits.h"

#include <fmt/format.h>

#include "engine/base/json_text.h"
#include "engine/formula/cells.h"
#include "engine/formula/rule_program.h"
#include "engine/math/scalar.h"
#include "engine/rules/run_formula.h"
#include "engine/rules/run_reader.h"
#include "engine/scenario/player_edits.h"
#include "engine/scenario/view_edits.h"

namespace saddle {
namespace {

constexpr std::string_view kNoise = "noise";
constexpr std::string_view kCovariance = "covariance";

Json& written_run(Json& scenario, Index run) { return scenario["runs"][run]; }
const RuleInfo& rule_in(const Json& run) { return read_rule(Node(run, "")); }

/// Why a run does not suit a game, or "" if it does.
std::string fault_of(const Json& run, const RunContext& context) {
  try {
    read_run(Node(run, ""), context);
    return "";
  } catch (const Refusal& refusal) {
    return refusal.cause;
  }
}

Json conformed_players(Json players, const Words& lost, const Json& run, const Capabilities& can) {
  for (Json& player : players) {
    for (const std::string_view key : lost) player.erase(key);
    player = conformed_player(player, run, can);
  }
  return players;
}

/// The run without the keys that its rule, in this game, does not take.
Json conformed(const Json& run, const RunContext& game) {
  Json kept = run_json(rule_in(run));
  if (rule_in(run).typed) kept[kFormulaKey] = run[kFormulaKey];
  if (!run.value(kLabelKey, "").empty()) kept[kLabelKey] = run[kLabelKey];
  for (const Setting& setting : settings_of_written(Node(run, ""), game.can)) {
    if (run.contains(setting.id)) kept[setting.id] = run[setting.id];
  }
  const auto keep_if_it_suits = [&](std::string_view key, const Json& value) {
    Json fuller = kept;
    fuller[key] = value;
    const bool suits = !value.is_null() && fault_of(fuller, game) == fault_of(kept, game);
    if (suits) kept = std::move(fuller);
    return suits;
  };
  keep_if_it_suits(kNoise, run.value(kNoise, Json()));
  // The players give up as little as will do.
  for (const Words& lost :
       {Words{}, Words{"optimizer"}, Words{"rule"}, Words{"rule", "optimizer"}}) {
    if (!run.contains(kPlayersKey) ||
        keep_if_it_suits(kPlayersKey, conformed_players(run[kPlayersKey], lost, kept, game.can)))
      break;
  }
  for (const std::string_view key : {kPenaltyKey, kChangesKey})
    keep_if_it_suits(key, run.value(key, Json()));
  keep_if_it_suits(kMeasureKey, run.value(kMeasureKey, Json()));
  return kept;
}

std::size_t keys_of_players(const Json& run) {
  std::size_t count = 0;
  for (const Json& player : run.value(kPlayersKey, Json::array())) count += player.size();
  return count;
}

/// Conforms a run, and says what that costs it.
void conform(Json& run, const RunContext& game, Remarks& remarks) {
  const Json before = std::exchange(run, conformed(run, game));
  const auto remark = [&](const char* words) {
    remarks.push_back(fmt::format("{} {}", rule_in(run).name({game.can}), words));
  };
  for (const auto& [key, words] :
       {std::pair{kNoise, "takes no such noise here, so its noise was removed."},
        {kPenaltyKey, game.can.sampled
                          ? "would need third derivatives with that penalty, so it has none."
                          : "takes no penalty here."},
        {kChangesKey, "cannot make the run's later changes, so they were removed."}}) {
    if (!before.value(key, Json()).is_null() && !run.contains(key)) remark(words);
  }
  if (keys_of_players(run) < keys_of_players(before))
    remark("cannot keep all that its players had of their own.");
  if (!scoring_of(before).is_plain() && !(rule_in(run).moves_w() && game.can.scores))
    remark("has no scores here, so it takes no regulariser or exploration.");
}

/// A rule's own settings mean nothing to another, even under the same id.
void drop_own_settings(Json& run, const RuleInfo& rule) {
  for (const Setting& setting : rule.settings) run.erase(setting.id);
}

/// A step that suits a rule: a tenth of the time in which the payoffs move a strategy.
double suitable_step(const RuleInfo& rule, const GameSpec& game) {
  const RunSpec usual = read_run(Node(game.default_run(), ""), game.context({}));
  return rule.is_continuous() || !usual.rule->is_continuous() ? usual.step.size
                                                              : three_digits(10 * usual.step.size);
}

/// A new stepped run takes the settings of one that is there, so that the two can be compared.
Json another_run(const Scenario& scenario) {
  const RunContext context = scenario.game().context(scenario.parameters());
  const std::vector<RunSpec>& runs = scenario.runs();
  const auto stepped = std::ranges::find_if(
      runs, [](const RunSpec& run) { return run.rule->motion == Motion::stepped; });
  for (const RuleInfo& rule : rule_catalogue()) {
    if (rule.motion == Motion::certified || rule.typed ||
        std::ranges::contains(runs, &rule, &RunSpec::rule))
      continue;
    Json run = run_json(rule, suitable_step(rule, scenario.game()));
    if (stepped != runs.end() && rule.motion == Motion::stepped) {
      (run = stepped->unchanging()).update(run_json(rule));
      drop_own_settings(run, *stepped->rule);
      run.erase(kLabelKey);
    }
    run = conformed(run, context);
    if (fault_of(run, context).empty()) return run;
  }
  return runs.back().json;
}

/// A built-in rule's formula. Its setting becomes a parameter, under a name that is free.
std::string formula_with_slider(Edit& edit, const RunSpec& run) {
  const RuleProgram& program = *run.formula->program;
  if (program.parameters.empty()) return program.source.text;
  const std::string& own = program.parameters[0];
  const Setting& setting = *formula_setting(*run.rule);
  const Json& value = run.json[setting.id];
  if (!edit.before.can_edit(Part::parameters))
    return fmt::format("{} = {}\n{}", own, cell_text(value), program.source.text);
  const auto is_free = [&](const std::string& name) {
    return !edit.before.parameters().contains(name) &&
           !to_text(edit.before.game().json).contains('"' + name + '"');
  };
  std::string name = own;
  for (int number = 2; !is_free(name); ++number) name = own + std::to_string(number);
  set_parameter(edit.json, name, value);
  auto sliders = edit.before.view().sliders;
  sliders[name] = setting.slider;
  set_view(edit.json, &ViewSpec::sliders, sliders);
  return with_parameter_renamed(program.source.text, own, name);
}

}  // namespace

void set_run_setting(Edit& edit, Index run, std::string_view id, const Json& value) {
  const GameSpec& game = edit.before.game();
  Json& changed = written_run(edit.json, run);
  const RuleInfo& before = rule_in(changed);
  changed[id] = value;
  const RuleInfo& rule = rule_in(changed);
  if (&rule != &before) drop_own_settings(changed, before);
  // A flow's step is only its reporting interval, and means something else to a stepped rule.
  if (rule.is_continuous() != before.is_continuous() || !changed.contains(kStepId))
    changed[kStepId] = suitable_step(rule, game);
  conform(changed, game.context(edit.before.parameters()), edit.remarks);

  const StepSchedule step{changed.value(kStepId, 0.0), changed.value(kDecayId, 0.0)};
  const auto& stop = edit.before.stop();
  if (step.decay == 0 || !stop || stop->in_steps) return;
  const Step steps = std::llround(std::min(three_digits(stop->amount / step.size), 1e15));
  set_stop(edit.json, true, steps);
  edit.remark(
      fmt::format("A decaying step may never reach a time, so the stop is now at step {}.", steps));
}

void set_rule(Edit& edit, Index run, std::string_view rule) {
  const RunSpec& before = edit.before.runs()[run];
  if (rule == rule_in(written_run(edit.json, run)).id) return;
  const bool typed = rule == typed_rule("").id;
  const bool same = typed && before.formula && !before.guarantee;
  const std::string formula(same ? formula_with_slider(edit, before)
                                 : simultaneous_rule().formulas[0]);
  if (typed) written_run(edit.json, run)[kFormulaKey] = formula;
  if (!same) written_run(edit.json, run).erase(kLabelKey);
  set_run_setting(edit, run, "rule", rule);
}

void set_noise(Edit& edit, Index run, const Setting* form) {
  set_run_setting(edit, run, kNoise, form == nullptr ? Json() : Json{{form->id, form->fallback}});
}

void set_penalty(Edit& edit, Index run, std::string_view id, const Json& value) {
  Json& written = written_run(edit.json, run);
  if (value.is_null()) written.erase(kPenaltyKey);
  else written[kPenaltyKey][id] = value;
}

void set_noise_size(Json& scenario, Index run, NoiseForm form, const Json& size) {
  written_run(scenario, run)[kNoise][name_of(form)] = size;
}

Json written_covariance(const Json& scenario, Index run, Index size) {
  return scenario["runs"][run][kNoise].value(kCovariance, to_rows(Matrix::Identity(size, size)));
}

void set_noise_covariance(Json& scenario, Index run, const Json& rows) {
  written_run(scenario, run)[kNoise][kCovariance] = rows;
}

void add_run(Edit& edit) {
  edit.json["runs"].push_back(another_run(edit.before));
  set_view(edit.json, &ViewSpec::focus, std::ssize(edit.before.runs()));
}

void remove_run(Json& scenario, Index run) {
  scenario["runs"].erase(run);
  Json* focus = written_view(scenario, &ViewSpec::focus);
  if (focus != nullptr && *focus >= std::max<Index>(run, 1)) *focus = focus->get<Index>() - 1;
}

void carry_covariances(Json& scenario, const std::vector<Index>& sources) {
  for (Json& run : scenario["runs"]) {
    if (!run.contains(kNoise) || !run[kNoise].contains(kCovariance)) continue;
    Json& covariance = run[kNoise][kCovariance];
    const Matrix old = matrix_from(covariance);
    const Index size = std::ssize(sources);
    covariance = to_rows(Matrix::NullaryExpr(size, size, [&](Index i, Index j) {
      return sources[i] != kNew && sources[j] != kNew ? old(sources[i], sources[j])
             : i == j                                 ? 1.0
                                                      : 0.0;
    }));
  }
}

Remarks keep_runs_that_suit(Json& scenario, const GameSpec& game, const Parameters& parameters) {
  const RunContext context = game.context(parameters);
  Remarks remarks;
  Json kept = Json::array();
  for (Json run : scenario["runs"]) {
    const RuleInfo& rule = rule_in(run);
    const std::string fault = fault_of(conformed(run, context), context);
    if (fault.empty()) {
      conform(run, context, remarks);
      kept.push_back(run);
    } else if (rule.typed) {
      remarks.push_back(fmt::format("The typed rule was removed, since {}.", fault));
    } else {
      remarks.push_back(fmt::format("{} {}, so its run was removed.", rule.name({game.can}),
                                    rule.objection({game.can})));
    }
  }
  scenario["runs"] = kept.empty() ? Json::array({game.default_run()}) : kept;
  return remarks;
}

}  // namespace saddle
