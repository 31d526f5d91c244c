#pragma once

#include "engine/families/smooth/smooth_spec.h"
#include "engine/scenario/scenario.h"

namespace saddle {

void set_loss(Json& scenario, int player, const std::string& loss);
/// A variable that was there before keeps its start, and a new one starts at 1.
void set_variables(Json& scenario, int player, const Json& names);
void add_smooth_player(Json& scenario, const Scenario& checked);
void remove_smooth_player(Json& scenario, int player);

}  // namespace saddle
