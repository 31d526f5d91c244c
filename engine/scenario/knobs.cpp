#include "engine/scenario/knobs.h"

#include <fmt/format.h>

#include "engine/families/gan/gan_spec.h"
#include "engine/rules/player_reader.h"

namespace saddle {
namespace {

void add_knobs(Knobs& knobs, const Settings& settings, const Json& written,
               const std::string& path = "", const std::string& owner = "") {
  for (const Setting& setting : settings) {
    const bool log = setting.type == Setting::Type::ratio;
    const bool whole = setting.type == Setting::Type::whole;
    if (!log && !whole && setting.type != Setting::Type::real) continue;
    knobs.push_back(
        {{path + std::string(setting.id), setting.slider, log, owner + std::string(setting.label),
          !written.contains(setting.id), false, whole},
         written.value(setting.id, setting.fallback)});
  }
}

void add_player_knobs(Knobs& knobs, const GameSpec& game, const RunSpec& run) {
  for (int i = 0; i < game.count(); ++i) {
    const Json own = run.players.empty() ? Json::object() : run.json[kPlayersKey][i];
    Settings settings = player_settings(player_rule(run, Node(own, "")), game.can, run.json, own);
    // What the player takes from the run is swept there.
    std::erase_if(settings, [&](const Setting& setting) {
      return run.json.contains(setting.id) && !own.contains(setting.id);
    });
    add_knobs(knobs, settings, own, fmt::format("{}.{}.", kPlayersKey, i), game.players[i] + ": ");
  }
}

bool is_changed_later(const RunSpec& run, const SweepAxis& axis) {
  const std::string key = axis.setting.substr(0, axis.setting.find('.'));
  return std::ranges::any_of(run.json.value(kChangesKey, Json::array()),
                             [&](const Json& change) { return change.contains(key); });
}

void add_gan_knobs(Knobs& knobs, const GanSpec& game, const RunSpec& run) {
  // What unbalances the networks comes right after the step.
  for (Knob& knob : knobs)
    knob.axis.spare = knob.axis.setting != kStepId && !knob.axis.setting.ends_with(kRateId);
  if (run.objective.penalty)
    add_knobs(knobs, penalty_settings(), run.json[kPenaltyKey], fmt::format("{}.", kPenaltyKey));
  for (Knob& knob : knobs) {
    if (is_changed_later(run, knob.axis)) knob.axis.label += ", until it is changed";
  }
  add_knobs(knobs, gan_settings(), game.json, std::string(kGamePrefix));
  for (int i = 0; const char* network : {"discriminator", "generator"})
    add_knobs(knobs, network_settings(), game.json[network],
              fmt::format("{}{}.", kGamePrefix, network), game.players[i++] + ": ");
}

void add_start_knobs(Knobs& knobs, const Scenario& scenario) {
  const GameSpec& game = scenario.game();
  const Json start = plain_start(scenario);
  std::vector<std::size_t> counts(game.count());
  for (const Coordinate& coordinate : game.coordinates()) {
    const Json& own = start[coordinate.player];
    const std::size_t k = counts[coordinate.player]++;
    if (!own.is_array() || (game.can.shares && k + 1 == own.size())) continue;
    const double reach = three_digits(std::max(2 * std::abs(own[k].get<double>()), 2.0));
    knobs.push_back({{fmt::format("{}{}.{}", kStartPrefix, coordinate.player, k),
                      std::isnan(coordinate.range.low) ? Interval{-reach, reach} : coordinate.range,
                      false, coordinate.name + " at the start", true, game.can.shares},
                     own[k]});
  }
}

}  // namespace

Json plain_start(const Scenario& scenario) {
  Json start = scenario.game().state_json(scenario.start());
  for (Json& player : start) {
    for (std::size_t k = 0; player.is_array() && k < player.size(); ++k)
      player[k] = rounded_beside(player[k], 1, 13);
  }
  return start;
}

Knobs knobs_of(const Scenario& scenario, const RunSpec& run) {
  const GameSpec& game = scenario.game();
  Knobs knobs;
  if (run.guarantee || !can_be_swept(game, run)) return knobs;
  if (game.size() <= 32 && !game.can.sampled) add_start_knobs(knobs, scenario);
  Settings settings = run_settings(*run.rule, game.can, run.json);
  // The step of a flow, or of rounds, only says when it is reported.
  std::erase_if(settings, [&](const Setting& setting) {
    return setting.id == kStepId && run.rule->motion != Motion::stepped;
  });
  add_knobs(knobs, settings, run.json);
  if (run.noise) add_knobs(knobs, {noise_setting(run.noise->form)}, run.json["noise"]);
  if (game.count() > 1 && game.count() <= 8 && objection_to_players(*run.rule).empty())
    add_player_knobs(knobs, game, run);
  // Other sweeps look for the edge of stability between their values.
  if (!game.can.sampled) std::erase_if(knobs, [](const Knob& knob) { return knob.axis.whole; });
  else add_gan_knobs(knobs, game.as<GanSpec>(), run);
  return knobs;
}

}  // namespace saddle
