#include "engine/scenario/view_edits.h"

namespace saddle {
namespace {

constexpr std::string_view kView = "view";

}  // namespace

void set_view_setting(Json& scenario, std::string_view id, const Json& value) {
  scenario[kView][id] = value;
}

Json view_value(const Scenario& scenario, const Setting& setting) {
  return setting.read(Node(scenario.json(), "").object_at(kView));
}

Json* written_view(Json& scenario, std::string_view key) {
  return scenario.contains(kView) && scenario[kView].contains(key) ? &scenario[kView][key]
                                                                   : nullptr;
}

void clear_view(Json& scenario, std::string_view key) {
  if (written_view(scenario, key) != nullptr) scenario[kView].erase(key);
}

std::optional<double> take_moment(Json& scenario) {
  const Json* written = written_view(scenario, &ViewSpec::at);
  const auto moment = written != nullptr ? std::optional(written->get<double>()) : std::nullopt;
  clear_view(scenario, &ViewSpec::at);
  return moment;
}

void add_orbit(Json& scenario, const Json& start) {
  scenario[kView][key_of(&ViewSpec::orbits)].push_back(start);
}

void set_sweep_setting(Json& scenario, std::string_view id, const Json& value) {
  scenario[kView][key_of(&ViewSpec::sweep)][id] = value;
}

void set_sweep_axis(Json& scenario, SweepSlot slot, const SweepAxis& axis) {
  set_sweep_setting(scenario, key_of(slot), axis);
}

void set_sweep_range(Json& scenario, SweepSlot slot, const SweepAxis& axis, const Json& ends) {
  Json written = axis;
  written[key_of(&SweepAxis::range)] = ends;
  set_sweep_setting(scenario, key_of(slot), written);
}

}  // namespace saddle
