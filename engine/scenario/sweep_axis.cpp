#include "engine/scenario/sweep_axis.h"

#include "engine/rules/run_reader.h"
#include "engine/scenario/edits.h"
#include "engine/scenario/run_edits.h"

namespace saddle {
namespace {

constexpr std::string_view kParameters = "parameters.";

auto& entry_in(auto& run, const std::string& setting) {
  return (run.contains(setting) ? run : run["noise"])[setting];
}

/// The step of a flow, or of rounds, only says when it is reported, and is not swept.
bool has_entry(const Json& run, const std::string& setting) {
  if (setting == kStepId) return read_rule(Node(run, "")).motion == Motion::stepped;
  return run.contains(setting) || (run.contains("noise") && run["noise"].contains(setting));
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
  for (const RunSpec& run : scenario.runs()) {
    // A guarantee fixes the length of its run, which a sweep cuts off.
    if (run.guarantee || (only && &run != &scenario.runs()[*only])) continue;
    Settings settings = run_settings(*run.rule, scenario.game().can, run.optimizer.descent);
    if (run.noise) settings.push_back(noise_setting(run.noise->form));
    for (const Setting& setting : settings) {
      const bool log = setting.type == Setting::Type::ratio;
      const SweepAxis axis{std::string(setting.id), setting.slider, log,
                           std::string(setting.label)};
      if ((log || setting.type == Setting::Type::real) && affects(axis, run) &&
          !std::ranges::contains(choices, axis.setting, &SweepAxis::setting))
        choices.push_back(axis);
    }
  }
  std::ranges::stable_partition(choices,
                                [](const SweepAxis& axis) { return axis.setting != kDecayId; });
  for (const auto& [name, value] : scenario.parameters())
    choices.push_back(
        {std::string(kParameters) + name, parameter_range(scenario, name), false, name});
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
  return first_run(scenario,
                   [&](Index run) { return sweep_choices(scenario, run).size() >= axes; });
}

std::optional<SweepAxis> sweep_axis(const Scenario& scenario, SweepSlot slot,
                                    std::optional<Index> run, bool parameters_first) {
  std::vector<SweepAxis> choices = sweep_choices(scenario, run);
  if (const auto first = slot == &SweepSpec::y
                             ? sweep_axis(scenario, &SweepSpec::x, run, parameters_first)
                             : std::nullopt)
    std::erase_if(choices, [&](const SweepAxis& axis) { return axis.setting == first->setting; });
  if (choices.empty()) return std::nullopt;
  std::optional<SweepAxis> axis = scenario.view().sweep.*slot;
  const auto chosen = std::ranges::find(choices, axis ? axis->setting : "", &SweepAxis::setting);
  if (chosen != choices.end()) {
    axis->label = chosen->label;
    return axis;
  }
  const auto parameter = std::ranges::find_if(choices, is_parameter);
  return parameter != choices.end() && (parameters_first || choices[0].setting == kDecayId)
             ? *parameter
             : choices[0];
}

bool is_parameter(const SweepAxis& axis) { return axis.setting.starts_with(kParameters); }

std::string parameter_of(const SweepAxis& axis) { return axis.setting.substr(kParameters.size()); }

bool affects(const SweepAxis& axis, const RunSpec& run) {
  return is_parameter(axis) || has_entry(run.json, axis.setting);
}

double present_value(const SweepAxis& axis, const Scenario& scenario, Index run) {
  if (is_parameter(axis)) return scenario.parameters().at(parameter_of(axis));
  return entry_in(scenario.runs()[run].json, axis.setting);
}

void choose_swept_value(Edit& edit, const SweepAxis& axis, Index run, double value) {
  const RunSpec& chosen = edit.before.runs()[run];
  if (is_parameter(axis)) set_parameter(edit.json, parameter_of(axis), value);
  else if (chosen.json.contains(axis.setting)) set_run_setting(edit, run, axis.setting, value);
  else set_noise_size(edit.json, run, chosen.noise->form, value);
}

void set_swept_value(Json& scenario, const SweepAxis& axis, double value) {
  if (is_parameter(axis)) return set_parameter(scenario, parameter_of(axis), value);
  for (Json& run : scenario["runs"]) {
    if (has_entry(run, axis.setting)) entry_in(run, axis.setting) = value;
  }
}

Json sweep_base(const Scenario& scenario, const std::vector<Index>& runs) {
  Json written = Json::array();
  for (const Index run : runs) written.push_back(scenario.runs()[run].json);
  return {{"start", scenario.written_start()},
          {"parameters", scenario.written_parameters().cells},
          {"runs", written}};
}

Json one_run_of(const Json& base, Index run, Step steps) {
  Json changes = base;
  changes["runs"] = Json::array({base["runs"][run]});
  set_stop(changes, true, steps);
  return changes;
}

}  // namespace saddle
