#include "engine/scenario/run_edits.h"

#include "engine/math/scalar.h"
#include "engine/rules/run_reader.h"
#include "engine/scenario/edits.h"
#include "engine/scenario/view_edits.h"

namespace saddle {
namespace {

constexpr std::string_view kNoise = "noise";

Json& written_run(Json& scenario, Index run) { return scenario["runs"][run]; }
const RuleInfo& rule_in(const Json& run) { return read_rule(Node(run, "")); }

bool is_valid_run(const Json& run, const GameSpec& game) {
  try {
    read_run(Node(run, ""), game.can, game.size());
    return true;
  } catch (const Refusal&) {
    return false;
  }
}

/// The run without the keys that its rule, in this game, does not take.
Json conformed(const Json& run, const GameSpec& game) {
  Json kept = run_json(rule_in(run));
  for (const Setting& setting : settings_of_written(Node(run, ""), game.can)) {
    if (run.contains(setting.id)) kept[setting.id] = run[setting.id];
  }
  if (!run.contains(kNoise) || run[kNoise].is_null()) return kept;
  Json noisy = kept;
  noisy[kNoise] = run[kNoise];
  return is_valid_run(noisy, game) ? noisy : kept;
}

/// A rule's own settings mean nothing to another, even under the same id.
void drop_own_settings(Json& run, const RuleInfo& rule) {
  for (const Setting& setting : rule.settings) run.erase(setting.id);
}

/// A step that suits a rule: a tenth of the time in which the payoffs move a strategy.
double suitable_step(const RuleInfo& rule, const GameSpec& game) {
  const RunSpec usual = read_run(Node(game.default_run(), ""), game.can, game.size());
  return rule.is_continuous() || !usual.rule->is_continuous() ? usual.step.size
                                                              : three_digits(10 * usual.step.size);
}

/// A new stepped run takes the settings of one that is there, so that the two can be compared.
Json another_run(const Scenario& scenario) {
  const std::vector<RunSpec>& runs = scenario.runs();
  const auto stepped = std::ranges::find_if(
      runs, [](const RunSpec& run) { return run.rule->motion == Motion::stepped; });
  for (const RuleInfo& rule : rule_catalogue()) {
    if (rule.motion == Motion::certified || std::ranges::contains(runs, &rule, &RunSpec::rule))
      continue;
    Json run = run_json(rule, suitable_step(rule, scenario.game()));
    if (stepped != runs.end() && rule.motion == Motion::stepped) {
      (run = stepped->json).update(run_json(rule));
      drop_own_settings(run, *stepped->rule);
    }
    run = conformed(run, scenario.game());
    if (is_valid_run(run, scenario.game())) return run;
  }
  return runs.back().json;
}

}  // namespace

void set_run_setting(Json& scenario, const GameSpec& game, Index run, std::string_view id,
                     const Json& value) {
  Json& changed = written_run(scenario, run);
  const RuleInfo& before = rule_in(changed);
  changed[id] = value;
  const RuleInfo& rule = rule_in(changed);
  if (&rule != &before) drop_own_settings(changed, before);
  // A flow's step is only its reporting interval, and means something else to a stepped rule.
  if (rule.is_continuous() != before.is_continuous() || before.motion == Motion::certified)
    changed[kStepId] = suitable_step(rule, game);
  changed = conformed(changed, game);

  const StepSchedule step{changed.value(kStepId, 0.0), changed.value(kDecayId, 0.0)};
  const Json time = scenario.value("stop", Json::object()).value("time", Json());
  if (rule.motion == Motion::certified) remove_stop(scenario);
  else if (step.decay > 0 && !time.is_null())
    set_stop(scenario, true,
             std::llround(std::min(three_digits(time.get<double>() / step.size), 1e15)));
}

void set_rule(Json& scenario, const GameSpec& game, Index run, std::string_view rule) {
  set_run_setting(scenario, game, run, "rule", rule);
}

void set_noise(Json& scenario, const GameSpec& game, Index run, const Setting* form) {
  set_run_setting(scenario, game, run, kNoise,
                  form == nullptr ? Json() : Json{{form->id, form->fallback}});
}

void set_noise_size(Json& scenario, Index run, NoiseForm form, const Json& size) {
  written_run(scenario, run)[kNoise][name_of(form)] = size;
}

void set_noise_covariance(Json& scenario, Index run, const Matrix& covariance) {
  written_run(scenario, run)[kNoise]["covariance"] = to_rows(covariance);
}

void add_run(Json& scenario, const Scenario& checked) {
  scenario["runs"].push_back(another_run(checked));
  set_view(scenario, &ViewSpec::focus, std::ssize(checked.runs()));
}

void remove_run(Json& scenario, Index run) {
  scenario["runs"].erase(run);
  Json* focus = written_view(scenario, &ViewSpec::focus);
  if (focus != nullptr && *focus >= std::max<Index>(run, 1)) *focus = focus->get<Index>() - 1;
}

void keep_runs_that_suit(Json& scenario, const GameSpec& game) {
  Json& runs = scenario["runs"];
  Json kept = Json::array();
  for (const Json& run : runs) {
    if (const Json suited = conformed(run, game); is_valid_run(suited, game))
      kept.push_back(suited);
  }
  runs = kept.empty() ? Json::array({game.default_run()}) : kept;
}

}  // namespace saddle
