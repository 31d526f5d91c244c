#pragma once

#include "web/panels/form.h"

namespace saddle {

/// A player's name, in a game of several who have strategies or states. Returns whether the player
/// is to be removed; the drafts of the others have then moved up.
bool player_row(Form& form, int player);

}  // namespace saddle
