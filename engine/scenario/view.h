#pragma once

#include "engine/scenario/game_spec.h"

// A scenario's `view`: what the page shows. None of it changes a result.
namespace saddle {

inline constexpr Index kMaxOrbits = 24;

const Settings& view_settings();
const Setting& view_setting(std::string_view id);
const Settings& sweep_settings();

/// Checks a view. Its defaults stay unwritten, since they affect no number.
void check_view(const Node& view, const GameSpec& game, const Parameters& parameters,
                std::uint64_t seed);
/// Removes what a link may hold but the reader's own device decides.
void drop_device_settings(Json& view);

}  // namespace saddle
