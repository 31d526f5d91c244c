#pragma once

#include "engine/families/smooth/smooth_spec.h"
#include "engine/scenario/edits.h"

namespace saddle {

void set_loss(Json& scenario, int player, const std::string& loss);
/// The definitions, a `name = formula` on each line.
std::string definitions_text(const Json& game);
void set_definitions(Json& scenario, const std::string& text);
/// The lower and the upper, each null if there is none.
Json written_bounds(const Json& game, const std::string& variable);
/// Empty text takes the bound away.
void set_bound(Json& scenario, const std::string& variable, int side, const std::string& text);

/// A variable keeps its start and its noise, and a new one starts at 1. Where unused names take the
/// place of as many others, those variables are renamed, in every loss too.
void set_variables(Edit& edit, int player, const std::vector<std::string>& names);
void add_smooth_player(Edit& edit);
/// Those of its variables that other losses use become parameters, with their starts as values.
void remove_smooth_player(Edit& edit, int player);

}  // namespace saddle
