#pragma once

#include "engine/scenario/scenario.h"

namespace saddle {

/// Sets one of a run's settings, and keeps those of the others that still apply.
void set_run_setting(Json& scenario, const GameSpec& game, Index run, std::string_view id,
                     const Json& value);
void set_rule(Json& scenario, const GameSpec& game, Index run, std::string_view rule);
/// Gives a run noise of the form that has this setting, at its default size; or none, for null.
void set_noise(Json& scenario, const GameSpec& game, Index run, const Setting* form);
void set_noise_size(Json& scenario, Index run, NoiseForm form, const Json& size);
void set_noise_covariance(Json& scenario, Index run, const Matrix& covariance);

/// Adds a run that suits the game and is not yet in the scenario, if there is one, and focuses on
/// it.
void add_run(Json& scenario, const Scenario& checked);
void remove_run(Json& scenario, Index run);
/// After a change of game. If no run suits it, it gets its default.
void keep_runs_that_suit(Json& scenario, const GameSpec& game);

}  // namespace saddle
