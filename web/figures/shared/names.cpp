#include "web/figures/shared/names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/rules/run_settings.h"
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
  return fmt::format(", rates {}", fmt::join(rates, " : "));
}

/// A name that begins like a number would run into the share before it.
std::string quoted_if_numeric(const std::string& name) {
  return name.find_first_of("0123456789+-.") == 0 || name.starts_with("−") ? "“" + name + "”"
                                                                           : name;
}

}  // namespace

std::string mixture_text(const ExactShares& shares, const std::vector<std::string>& names) {
  std::string text;
  for (Index s = 0; s < std::ssize(names); ++s) {
    const bool exact = !shares.fractions.empty() && shares.fractions[s].size() < 16;
    const std::string share = exact ? shares.fractions[s] : number_text(shares.values[s], 4);
    if (share != "0")
      text += fmt::format("{}{}{}", text.empty() ? "" : " + ", share == "1" ? "" : share + " ",
                          quoted_if_numeric(names[s]));
  }
  return shortened(text, 300);
}

std::string profile_text(const ClassicalSpec& game, const Vector& x) {
  std::string text;
  for (int i = 0; i < game.count(); ++i)
    text += (i > 0 ? "; " : "") + mixture_text({{}, game.slices[i].of(x)}, game.strategies[i]);
  return text;
}

std::string coordinate_name(const GameSpec& game, const std::string& column) {
  const std::vector<Coordinate> all = game.coordinates();
  const auto found = std::ranges::find(all, column, &Coordinate::column);
  return found == all.end() ? column : found->name;
}

std::string rule_name(const Scenario& scenario, Index run) {
  const RunSpec& spec = scenario.runs()[run];
  if (!spec.label.empty()) return spec.label;
  constexpr std::array optimizers{"", " with momentum", " with RMSProp", " with Adam"};
  std::vector<std::string> learners;
  for (std::size_t i = 0; i < std::max<std::size_t>(spec.players.size(), 1); ++i) {
    const RuleInfo& rule = *spec.rules()[spec.own_rules.empty() ? 0 : i].rule;
    const Descent descent =
        (spec.players.empty() ? spec.optimizer : spec.players[i].optimizer).descent;
    const std::string learner = std::string(rule.name(scenario.situation(spec))) +
                                (spec.json.value("plus", false) ? "+" : "") +
                                optimizers[std::to_underlying(descent)];
    if (!std::ranges::contains(learners, learner)) learners.push_back(learner);
  }
  const double q = spec.scoring.regularizer.q;
  return fmt::format("{}{}{}", fmt::join(learners, " against "),
                     q == 1                         ? ""
                     : q == Regularizer::kEuclidean ? " (Euclidean)"
                                                    : " (Tsallis)",
                     spec.scoring.exploration > 0 ? " with exploration" : "");
}

std::string run_name(const Scenario& scenario, Index run, std::string_view swept) {
  const bool of_players = swept.starts_with(kPlayersKey);
  const auto name_of_run = [&](Index one) {
    const RunSpec& spec = scenario.runs()[one];
    return rule_name(scenario, one) + (of_players || !spec.label.empty() ? "" : rates_text(spec));
  };
  std::string name = name_of_run(run);
  std::vector<const RunSpec*> namesakes;
  for (Index other = 0; other < std::ssize(scenario.runs()); ++other) {
    if (other != run && name_of_run(other) == name) namesakes.push_back(&scenario.runs()[other]);
  }
  if (namesakes.empty()) return name;

  const RunSpec& own = scenario.runs()[run];
  const auto same_rules = [&](const RunSpec* other) {
    return other->json.value(kFormulaKey, "") == own.json.value(kFormulaKey, "") &&
           (of_players ||
            other->json.value(kPlayersKey, Json()) == own.json.value(kPlayersKey, Json()));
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
  if (own.noise)
    mention(noise_setting(own.noise->form), own.noise->size,
            [&](const RunSpec* other) { return other->noise == own.noise; });
  return name;
}

}  // namespace saddle
