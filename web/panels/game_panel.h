#pragma once

#include "web/panels/form.h"

namespace saddle {

/// The game, its parameters and its start.
void game_panel(Form& form);
/// Whether it shows anything but free sliders, which a small screen has beside the notes.
bool has_game_panel(const Scenario& scenario);
/// Draws the free sliders, one to a row.
void parameter_strip(Form& form);

}  // namespace saddle
