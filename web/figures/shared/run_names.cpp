// The names of runs, which names.h declares.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/rules/changes.h"
#include "engine/rules/run_settings.h"
#include "web/figures/shared/names.h"
#include "web/plot/numbers.h"

namespace saddle {
namespace {

std::string setting_text(const Setting& setting, const Json& value) {
  const std::string word(setting.mention.empty() ? setting.id : setting.mention);
  if (setting.type == Setting::Type::flag) return value ? word : "";
  return setting.type == Setting::Type::choice ? value.get<std::string>()
                                               : word + " " + number_text(value);
}

/// Empty if the players' rates are all 1.
std::string rates_text(const RunSpec& run) {
  std::vector<std::string> rates;
  for (const PlayerSpec& player : run.players) rates.push_back(number_text(player.rate));
  if (std::ranges::count(rates, "1") == std::ssize(rates)) return "";
  return fmt::format("rates {}", fmt::join(rates, " : "));
}

/// A GAN always has an optimiser, so one that all its runs begin with goes without saying.
bool is_every_gans(const Scenario& scenario, Descent descent) {
  return scenario.game().can.sampled &&
         std::ranges::all_of(scenario.runs(), [&](const RunSpec& run) {
           return run.optimizer_of(0).descent == descent && run.optimizer_of(1).descent == descent;
         });
}

std::string players_change_text(const GameSpec& game, const RunSpec& before, const RunSpec& after) {
  const auto moves = [](const PlayerSpec& player) { return player.rate > 0; };
  if (std::ranges::count_if(after.players, moves) == 1)
    return game.players[std::ranges::find_if(after.players, moves) - after.players.begin()] +
           " alone";
  const std::string rates = rates_text(after);
  return rates == rates_text(before) ? "players' settings" : rates.empty() ? "equal rates" : rates;
}

std::string option_label(const Setting& setting, const std::string& id) {
  return std::string(std::ranges::find(setting.options, id, &Setting::Option::id)->label);
}

std::string penalty_name(const Penalty& penalty) {
  return penalty.kind == PenaltyKind::r1 ? "R1" : "gradient penalty";
}

std::string objective_text(const Objective& objective) {
  std::string text;
  if (objective.loss)
    text = fmt::format(", {}", loss_setting().options[std::to_underlying(*objective.loss)].label);
  return objective.penalty ? text + ", " + penalty_name(*objective.penalty) : text;
}

}  // namespace

std::string phase_name(const Scenario& scenario, const RunSpec& spec) {
  if (!spec.label.empty() && !spec.next) return spec.label;
  constexpr std::array optimizers{"", " with momentum", " with RMSProp", " with Adam"};
  std::vector<std::string> learners;
  for (std::size_t i = 0; i < std::max<std::size_t>(spec.players.size(), 1); ++i) {
    const RuleInfo& rule = *spec.rules()[spec.own_rules.empty() ? 0 : i].rule;
    const Descent descent = spec.optimizer_of(static_cast<Index>(i)).descent;
    const std::string learner =
        std::string(rule.name(scenario.situation(spec))) +
        (spec.json.value("plus", false) ? "+" : "") +
        optimizers[is_every_gans(scenario, descent) ? 0 : std::to_underlying(descent)];
    if (!std::ranges::contains(learners, learner)) learners.push_back(learner);
  }
  const double q = spec.scoring.regularizer.q;
  return fmt::format("{}{}{}{}", fmt::join(learners, " against "),
                     q == 1                         ? ""
                     : q == Regularizer::kEuclidean ? " (Euclidean)"
                                                    : " (Tsallis)",
                     spec.scoring.exploration > 0 ? " with exploration" : "",
                     objective_text(spec.objective));
}

std::string change_text(const Scenario& scenario, const RunSpec& before) {
  const RunSpec& after = *before.next;
  const Json change = change_between(before, after);
  std::vector<std::string> words;
  const bool another = change.contains("rule") || change.contains(kFormulaKey);
  if (another) words.emplace_back(after.rule->name(scenario.situation(after)));
  for (const Setting& setting : run_settings(*after.rule, scenario.game().can, after.json)) {
    if (!change.contains(setting.id) ||
        (another && std::ranges::contains(after.rule->settings, setting.id, &Setting::id)))
      continue;
    const Json value = after.json.value(setting.id, setting.fallback);
    const std::string text = setting.type == Setting::Type::choice ? option_label(setting, value)
                                                                   : setting_text(setting, value);
    words.push_back(text.empty() ? fmt::format("not {}", setting.mention) : text);
  }
  if (change.contains(kPlayersKey))
    words.push_back(players_change_text(scenario.game(), before, after));
  if (const auto& penalty = after.objective.penalty; change.contains(kPenaltyKey))
    words.push_back(penalty ? penalty_name(*penalty) + " " + number_text(penalty->weight)
                            : "no penalty");
  if (change.contains("noise"))
    words.push_back(after.noise ? setting_text(noise_setting(after.noise->form), after.noise->size)
                                : "no noise");
  return words.empty() ? "the same" : fmt::format("{}", fmt::join(words, ", "));
}

std::string rule_name(const Scenario& scenario, Index run) {
  const RunSpec& spec = scenario.runs()[run];
  if (!spec.label.empty()) return spec.label;
  const std::size_t changes = spec.phases().size() - 1;
  return phase_name(scenario, spec) + (changes == 0   ? ""
                                       : changes == 1 ? " → " + change_text(scenario, spec)
                                                      : fmt::format(", changed {} times", changes));
}

std::string run_name(const Scenario& scenario, Index run, std::string_view swept) {
  const bool of_players = swept.starts_with(kPlayersKey);
  const auto name_of_run = [&](Index one) {
    const RunSpec& spec = scenario.runs()[one];
    const std::string rates = of_players || !spec.label.empty() ? "" : rates_text(spec);
    return rule_name(scenario, one) + (rates.empty() ? "" : ", " + rates);
  };
  std::string name = name_of_run(run);
  std::vector<const RunSpec*> namesakes;
  for (Index other = 0; other < std::ssize(scenario.runs()); ++other) {
    if (other != run && name_of_run(other) == name) namesakes.push_back(&scenario.runs()[other]);
  }
  if (namesakes.empty()) return name;

  const RunSpec& own = scenario.runs()[run];
  const auto same_rules = [&](const RunSpec* other) {
    const auto same = [&](std::string_view key) {
      return other->json.value(key, Json()) == own.json.value(key, Json());
    };
    return same(kFormulaKey) && same(kChangesKey) && (of_players || same(kPlayersKey));
  };
  if (!std::ranges::all_of(namesakes, same_rules)) return fmt::format("{} {}", name, run + 1);
  const auto mention = [&](const Setting& setting, const Json& value, const auto& is_shared_by) {
    const std::string text =
        std::ranges::all_of(namesakes, is_shared_by) ? "" : setting_text(setting, value);
    if (!text.empty() && setting.id != swept) name += ", " + text;
  };
  for (const Setting& setting : run_settings(*own.rule, scenario.game().can, own.json)) {
    const auto value_in = [&](const RunSpec* one) {
      return one->json.value(setting.id, setting.quiet ? setting.fallback : Json());
    };
    mention(setting, value_in(&own),
            [&](const RunSpec* other) { return value_in(other) == value_in(&own); });
  }
  if (const auto& penalty = own.objective.penalty)
    mention(penalty_settings()[1], penalty->weight, [&](const RunSpec* other) {
      return other->json.value(kPenaltyKey, Json()) == own.json[kPenaltyKey];
    });
  if (own.noise)
    mention(noise_setting(own.noise->form), own.noise->size,
            [&](const RunSpec* other) { return other->noise == own.noise; });
  return name;
}

}  // namespace saddle
