#include "engine/scenario/edits.h"

#include "engine/scenario/runs.h"

namespace saddle {
namespace {

bool is_valid_run(const Json& run, const GameSpec& game) {
  try {
    read_run(Node(run, ""), game);
    return true;
  } catch (const Refusal&) {
    return false;
  }
}

/// The run without the keys that its rule, in this game, does not take.
Json conformed(const Json& run, const GameSpec& game) {
  Json kept{{"rule", run["rule"]}};
  for (const Setting& setting : run_settings(rule_of(run), game.kind, run)) {
    if (run.contains(setting.id)) kept[setting.id] = run[setting.id];
  }
  if (!run.contains("noise") || run["noise"].is_null()) return kept;
  Json noisy = kept;
  noisy["noise"] = run["noise"];
  return is_valid_run(noisy, game) ? noisy : kept;
}

bool fits_start(const Json& scenario, const Scenario& bare) {
  try {
    if (scenario.contains("start"))
      read_start(Node(scenario["start"], ""), bare.game(), bare.parameters(), bare.seed());
    return scenario.contains("start") || bare.kind() == Kind::gan;
  } catch (const Refusal&) {
    return false;
  }
}

/// A step that suits a rule: a tenth of the time in which the payoffs move a strategy.
double suitable_step(const Json& run, const GameSpec& game) {
  const double interval = default_runs(game)[0].value("step", 0.01);
  return game.kind == Kind::gan         ? 0.001
         : rule_of(run).is_continuous() ? interval
                                        : three_digits(10 * interval);
}

}  // namespace

void replace_game(Json& scenario, const Json& game) {
  const Scenario bare({{"version", Scenario::kVersion},
                       {"game", game},
                       {"parameters", scenario.value("parameters", Json::object())},
                       {"seed", scenario.value("seed", Json(1))}});
  const bool same_kind = scenario.contains("game") && scenario["game"]["kind"] == game["kind"];
  scenario["game"] = game;
  if (!same_kind || !fits_start(scenario, bare)) {
    scenario.erase("start");
    if (bare.kind() != Kind::gan) scenario["start"] = off_centre_start(bare.game(), bare.seed());
    if (scenario.contains("view")) scenario["view"].erase("orbits");
  }
  Json runs = Json::array();
  for (const Json& run : scenario.value("runs", Json::array())) {
    if (const Json kept = conformed(run, bare.game()); is_valid_run(kept, bare.game()))
      runs.push_back(kept);
  }
  scenario["runs"] = runs.empty() ? default_runs(bare.game()) : runs;
}

Json scenario_for(const Json& game, const std::string& title) {
  Json scenario{{"version", Scenario::kVersion}};
  if (!title.empty()) scenario["title"] = title;
  replace_game(scenario, game);
  return scenario;
}

void change_run(Json& scenario, const GameSpec& game, Index run, std::string_view key,
                const Json& value) {
  Json& changed = scenario["runs"][run];
  const Motion before = rule_of(changed).motion;
  const bool was_continuous = rule_of(changed).is_continuous();
  changed[key] = value;
  // A flow's step is only its reporting interval, and means something else to a stepped rule.
  if (rule_of(changed).is_continuous() != was_continuous || before == Motion::certified)
    changed["step"] = suitable_step(changed, game);
  changed = conformed(changed, game);

  if (rule_of(changed).motion == Motion::certified) scenario.erase("stop");
  if (changed.value("decay", 0.0) > 0 && scenario.contains("stop") &&
      scenario["stop"].contains("time")) {
    scenario["stop"] = {
        {"steps", std::llround(std::min(three_digits(scenario["stop"]["time"].get<double>() /
                                                     changed["step"].get<double>()),
                                        1e15))}};
  }
}

Json another_run(const Scenario& scenario) {
  const auto stepped = std::ranges::find_if(
      scenario.runs(), [](const Json& run) { return rule_of(run).motion == Motion::stepped; });
  for (const RuleInfo& rule : rule_catalogue()) {
    if (std::ranges::any_of(scenario.runs(),
                            [&](const Json& run) { return run["rule"] == rule.id; }))
      continue;
    Json run = stepped != scenario.runs().end() && rule.motion == Motion::stepped ? *stepped
                                                                                  : Json::object();
    run["rule"] = rule.id;
    if (!run.contains("step")) run["step"] = suitable_step(run, scenario.game());
    run = conformed(run, scenario.game());
    if (rule.motion != Motion::certified && is_valid_run(run, scenario.game())) return run;
  }
  return scenario.runs().back();
}

void remove_run(Json& scenario, Index run) {
  scenario["runs"].erase(run);
  if (scenario.contains("view") && scenario["view"].value("focus", 0) >= std::max<Index>(run, 1)) {
    scenario["view"]["focus"] = scenario["view"]["focus"].get<int>() - 1;
  }
}

}  // namespace saddle
