#pragma once

#include "engine/families/strategic/origins.h"
#include "engine/scenario/observable_forms.h"

namespace saddle {

/// A player's observable for the players of these origins, in the same form if that can hold it.
/// New qubits and new players do not affect it: R becomes I⊗R, cut to the new dimensions. So going
/// back to the old ones gives R again.
Json resized_observable(Edit& edit, const Json& observable, int player, const Origins& origins);

}  // namespace saddle
