#include "engine/scenario/sweep.h"

#include "engine/scenario/runs.h"

namespace saddle {
namespace {

constexpr std::string_view kParameters = "parameters.";

auto& entry_in(auto& run, const std::string& setting) {
  return (run.contains(setting) ? run : run["noise"])[setting];
}

}  // namespace

SweepAxis SweepAxis::from(const Json& json) {
  const Interval range{json["range"][0], json["range"][1]};
  return {json["setting"], "", range, json.value("log", false) && range.low > 0};
}

bool SweepAxis::is_parameter() const { return setting.starts_with(kParameters); }

double SweepAxis::value_in(const Scenario& scenario) const {
  if (is_parameter()) return scenario.parameters().at(setting.substr(kParameters.size()));
  const Json& run = scenario.runs()[scenario.focus()];
  return affects(run) ? entry_in(run, setting).get<double>() : kAbsent;
}

bool SweepAxis::affects(const Json& run) const {
  if (is_parameter()) return true;
  if (setting == "step") return rule_of(run).motion == Motion::stepped;
  return run.contains(setting) || (run.contains("noise") && run["noise"].contains(setting));
}

void SweepAxis::apply(Json& scenario, double value) const {
  if (is_parameter()) {
    scenario["parameters"][setting.substr(kParameters.size())] = value;
    return;
  }
  for (Json& run : scenario["runs"]) {
    if (affects(run)) entry_in(run, setting) = value;
  }
}

std::vector<SweepAxis> sweep_choices(const Scenario& scenario) {
  std::vector<SweepAxis> choices;
  for (const Json& run : scenario.runs()) {
    Settings settings = run_settings(rule_of(run), scenario.kind(), run);
    settings.append_range(noise_settings(situation_of(scenario.game(), run)));
    for (const Setting& setting : settings) {
      const SweepAxis axis{std::string(setting.id), std::string(setting.label), setting.slider,
                           setting.type == Setting::Type::ratio};
      const bool is_real =
          setting.type == Setting::Type::real || setting.type == Setting::Type::ratio;
      if (is_real && setting.id != "epsilon" && axis.affects(run) &&
          !std::ranges::contains(choices, axis.setting, &SweepAxis::setting))
        choices.push_back(axis);
    }
  }
  std::ranges::stable_partition(choices,
                                [](const SweepAxis& axis) { return axis.setting != "decay"; });
  for (const auto& [name, value] : scenario.parameters()) {
    choices.push_back({std::string(kParameters) + name, name, parameter_range(scenario, name)});
  }
  return choices;
}

std::optional<SweepAxis> sweep_axis(const Scenario& scenario, const std::string& key,
                                    bool parameters_first) {
  std::vector<SweepAxis> choices = sweep_choices(scenario);
  if (const auto first = key == "y" ? sweep_axis(scenario, "x", parameters_first) : std::nullopt) {
    std::erase_if(choices, [&](const SweepAxis& axis) { return axis.setting == first->setting; });
  }
  if (choices.empty()) return std::nullopt;
  const Json sweep = scenario.view().value("sweep", Json::object());
  const auto chosen = std::ranges::find(
      choices, sweep.contains(key) ? sweep[key]["setting"].get<std::string>() : "",
      &SweepAxis::setting);
  if (chosen != choices.end()) {
    SweepAxis axis = SweepAxis::from(sweep[key]);
    axis.label = chosen->label;
    return axis;
  }
  const auto parameter =
      std::ranges::find_if(choices, [](const SweepAxis& axis) { return axis.is_parameter(); });
  return parameter != choices.end() && (parameters_first || choices[0].setting == "decay")
             ? *parameter
             : choices[0];
}

Interval parameter_range(const Scenario& scenario, const std::string& name) {
  const Json sliders = scenario.view().value("sliders", Json::object());
  if (sliders.contains(name)) return {sliders[name][0], sliders[name][1]};
  const double size = std::abs(scenario.parameters().at(name));
  const double reach = size < 1e-100 ? 1 : 2 * std::pow(10, std::ceil(std::log10(size / 1.5)));
  return {-reach, reach};
}

}  // namespace saddle
