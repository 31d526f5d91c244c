#include "engine/scenario/sweep_axis.h"

#include <boost/algorithm/string/replace.hpp>

#include "engine/rules/run_reader.h"
#include "engine/scenario/edits.h"
#include "engine/scenario/knobs.h"
#include "engine/scenario/player_edits.h"
#include "engine/scenario/run_edits.h"

namespace saddle {
namespace {

constexpr std::string_view kParameters = "parameters.";

/// The player of a setting such as `players.1.rate` or `start.0.2`, and what follows that.
std::optional<std::pair<int, std::string>> player_and_key(const std::string& setting) {
  if (!setting.starts_with(kPlayersKey) && !setting.starts_with(kStartPrefix)) return std::nullopt;
  const std::size_t first = setting.find('.');
  const std::size_t second = setting.find('.', first + 1);
  return std::pair(std::stoi(setting.substr(first + 1)), setting.substr(second + 1));
}

/// The place that the axis's path leads to.
Json& written_at(Json& whole, const SweepAxis& axis) {
  return whole[Json::json_pointer("/" + boost::replace_all_copy(axis.setting, ".", "/"))];
}

std::optional<double> value_in(const Knobs& knobs, const SweepAxis& axis) {
  for (const Knob& knob : knobs) {
    if (knob.axis.setting == axis.setting) return knob.value;
  }
  return std::nullopt;
}

/// An entry of the start can be set only in a list of numbers.
void write_start_plainly(Json& json, const Scenario& scenario, const SweepAxis& axis) {
  if (!axis.setting.starts_with(kStartPrefix)) return;
  const int player = player_and_key(axis.setting)->first;
  if (player_start(json, player) == scenario.written_start()[player])
    set_player_start(json, player, plain_start(scenario)[player]);
}

void set_start_entry(Json& json, const SweepAxis& axis, double value) {
  const auto [player, key] = *player_and_key(axis.setting);
  Vector own = vector_from(player_start(json, player));
  own[std::stoi(key)] = value;
  if (axis.share) own[own.size() - 1] = rounded_beside(1 - own.head(own.size() - 1).sum(), 1, 13);
  set_player_start(json, player, to_list(own));
}

}  // namespace

Interval parameter_range(const Scenario& scenario, const std::string& name) {
  const auto& sliders = scenario.view().sliders;
  if (sliders.contains(name)) return sliders.at(name);
  const double size = std::abs(scenario.parameters().at(name));
  const double reach = size < 1e-100 ? 1 : 2 * std::pow(10, std::ceil(std::log10(size / 1.5)));
  return {-reach, reach};
}

std::vector<SweepAxis> sweep_choices(const Scenario& scenario, std::optional<Index> only) {
  std::vector<SweepAxis> choices;
  if (only && !can_be_swept(scenario.game(), scenario.runs()[*only])) return choices;
  for (const RunSpec& run : scenario.runs()) {
    if (only && &run != &scenario.runs()[*only]) continue;
    for (const auto& [axis, value] : knobs_of(scenario, run)) {
      const auto known = std::ranges::find(choices, axis.setting, &SweepAxis::setting);
      SweepAxis& merged = known == choices.end() ? choices.emplace_back(axis) : *known;
      merged.spare &= axis.spare;
      // The longer label has a reservation in it.
      merged.label = std::ranges::max(merged.label, axis.label, {}, &std::string::size);
    }
  }
  for (const auto& [name, value] : scenario.parameters())
    choices.push_back(
        {std::string(kParameters) + name, parameter_range(scenario, name), false, name});
  std::ranges::stable_sort(choices, {}, [](const SweepAxis& axis) {
    return axis.spare ? 3 : is_parameter(axis) ? 2 : axis.setting == kDecayId ? 1 : 0;
  });
  return choices;
}

std::optional<Index> first_run(const Scenario& scenario, const std::function<bool(Index)>& suits) {
  if (suits(scenario.focus())) return scenario.focus();
  for (Index run = 0; run < std::ssize(scenario.runs()); ++run) {
    if (suits(run)) return run;
  }
  return std::nullopt;
}

std::optional<Index> swept_run(const Scenario& scenario, std::size_t axes) {
  const SweepSpec& sweep = scenario.view().sweep;
  const auto is_wanted = [&](const SweepAxis& axis) {
    return !axis.spare || (sweep.x && sweep.x->setting == axis.setting) ||
           (sweep.y && sweep.y->setting == axis.setting);
  };
  const auto usual = first_run(scenario, [&](Index run) {
    return std::ranges::count_if(sweep_choices(scenario, run), is_wanted) >= axes;
  });
  return usual ? usual : first_run(scenario, [&](Index run) {
    return sweep_choices(scenario, run).size() >= axes;
  });
}

std::optional<SweepAxis> sweep_axis(const Scenario& scenario, SweepSlot slot,
                                    std::optional<Index> run, bool parameters_first) {
  std::vector<SweepAxis> choices = sweep_choices(scenario, run);
  if (const auto first = slot == &SweepSpec::y
                             ? sweep_axis(scenario, &SweepSpec::x, run, parameters_first)
                             : std::nullopt)
    std::erase_if(choices, [&](const SweepAxis& axis) { return axis.setting == first->setting; });
  if (choices.empty()) return std::nullopt;
  if (parameters_first)
    std::ranges::stable_partition(choices,
                                  [](const SweepAxis& one) { return part_of(one) != Part::start; });
  const std::optional<SweepAxis>& axis = scenario.view().sweep.*slot;
  const auto chosen = std::ranges::find(choices, axis ? axis->setting : "", &SweepAxis::setting);
  if (chosen != choices.end()) {
    chosen->range = axis->range;
    chosen->log = axis->log;
    return *chosen;
  }
  const auto parameter = std::ranges::find_if(choices, is_parameter);
  return parameter != choices.end() && (parameters_first || choices[0].setting == kDecayId)
             ? *parameter
             : choices[0];
}

bool is_parameter(const SweepAxis& axis) { return axis.setting.starts_with(kParameters); }

Part part_of(const SweepAxis& axis) {
  return is_parameter(axis)                       ? Part::parameters
         : axis.setting.starts_with(kStartPrefix) ? Part::start
         : axis.setting.starts_with(kGamePrefix)  ? Part::game
                                                  : Part::runs;
}

std::string parameter_of(const SweepAxis& axis) { return axis.setting.substr(kParameters.size()); }

bool affects(const SweepAxis& axis, const Scenario& scenario, Index run) {
  const RunSpec& spec = scenario.runs()[run];
  return is_parameter(axis) ? can_be_swept(scenario.game(), spec)
                            : value_in(knobs_of(scenario, spec), axis).has_value();
}

double present_value(const SweepAxis& axis, const Scenario& scenario, Index run) {
  if (is_parameter(axis)) return scenario.parameters().at(parameter_of(axis));
  return *value_in(knobs_of(scenario, scenario.runs()[run]), axis);
}

void choose_swept_value(Edit& edit, const SweepAxis& axis, Index run, double value) {
  const RunSpec& chosen = edit.before.runs()[run];
  if (part_of(axis) != Part::runs) {
    write_start_plainly(edit.json, edit.before, axis);
    set_swept_value(edit.json, axis, value);
  } else if (const auto own = player_and_key(axis.setting)) {
    set_player_setting(edit, run, own->first, own->second, value);
  } else if (chosen.noise && axis.setting == name_of(chosen.noise->form)) {
    set_noise_size(edit.json, run, chosen.noise->form, value);
  } else if (axis.setting.starts_with(kPenaltyKey)) {
    written_at(edit.json["runs"][run], axis) = value;
  } else {
    set_run_setting(edit, run, axis.setting, value);
  }
}

void blank_swept_value(Json& base, const Scenario& scenario, const SweepAxis& axis) {
  write_start_plainly(base, scenario, axis);
  if (part_of(axis) == Part::game && !base.contains("game"))
    written_game(base) = scenario.game().json;
  for (Json& run : base["runs"]) {
    if (axis.setting.starts_with(kPlayersKey)) written_player(run, scenario.game().count(), 0);
  }
  set_swept_value(base, axis, 0);
}

void set_swept_value(Json& base, const SweepAxis& axis, double value) {
  if (is_parameter(axis)) return set_parameter(base, parameter_of(axis), value);
  if (axis.setting.starts_with(kStartPrefix)) return set_start_entry(base, axis, value);
  if (part_of(axis) == Part::game) return void(written_at(base, axis) = value);
  for (Json& run : base["runs"]) {
    if (run.contains("noise") && run["noise"].contains(axis.setting))
      run["noise"][axis.setting] = value;
    else written_at(run, axis) = value;
  }
}

Json sweep_base(const Scenario& scenario, const std::vector<Index>& runs) {
  Json written = Json::array();
  for (const Index run : runs) written.push_back(scenario.runs()[run].json);
  Json base{{"parameters", scenario.written_parameters().cells}, {"runs", written}};
  if (!scenario.written_start().is_null()) set_start(base, scenario.written_start());
  return base;
}

Json one_run_of(const Json& base, Index run, Step steps) {
  Json changes = base;
  changes["runs"] = Json::array({base["runs"][run]});
  set_stop(changes, true, steps);
  return changes;
}

}  // namespace saddle
