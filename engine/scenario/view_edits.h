#pragma once

#include "engine/scenario/sweep_axis.h"

namespace saddle {

/// Sets a key of the view, by the id of its setting or the name of its field.
void set_view_setting(Json& scenario, std::string_view id, const Json& value);
/// The value that a setting of the view has, or its default.
Json view_value(const Scenario& scenario, const Setting& setting);
/// What is written for a key of the view, or null if nothing is.
Json* written_view(Json& scenario, std::string_view key);
void clear_view(Json& scenario, std::string_view key);

template <class Field>
void set_view(Json& scenario, Field ViewSpec::* field, const std::type_identity_t<Field>& value) {
  if constexpr (kIs<Field, std::optional>) set_view_setting(scenario, key_of(field), *value);
  else set_view_setting(scenario, key_of(field), value);
}
template <class Field>
Json* written_view(Json& scenario, Field ViewSpec::* field) {
  return written_view(scenario, key_of(field));
}
template <class Field>
void clear_view(Json& scenario, Field ViewSpec::* field) {
  clear_view(scenario, key_of(field));
}

/// Removes the paused moment, and returns it.
std::optional<double> take_moment(Json& scenario);
void add_orbit(Json& scenario, const Json& start);
void set_sweep_setting(Json& scenario, std::string_view id, const Json& value);
void set_sweep_axis(Json& scenario, SweepSlot slot, const SweepAxis& axis);
/// The same, with the two cells that were typed in place of its range.
void set_sweep_range(Json& scenario, SweepSlot slot, const SweepAxis& axis, const Json& ends);

}  // namespace saddle
