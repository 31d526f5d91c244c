#pragma once

#include "engine/families/strategic/origins.h"
#include "engine/scenario/edits.h"

namespace saddle {

/// Sets one of a run's settings, and keeps those of the others that still apply.
void set_run_setting(Edit& edit, Index run, std::string_view id, const Json& value);
/// A rule that has a formula becomes a typed one with the same numbers.
void set_rule(Edit& edit, Index run, std::string_view rule);
/// Gives a run noise of the form that has this setting, at its default size; or none, for null.
void set_noise(Edit& edit, Index run, const Setting* form);
/// Sets one of the settings of a run's penalty. Null removes the penalty.
void set_penalty(Edit& edit, Index run, std::string_view id, const Json& value);
void set_noise_size(Json& scenario, Index run, NoiseForm form, const Json& size);
/// The covariance of a run's additive noise as it is written, or else the identity of this size.
Json written_covariance(const Json& scenario, Index run, Index size);
void set_noise_covariance(Json& scenario, Index run, const Json& rows);

/// Adds a run that suits the game and is not yet in the scenario, if there is one, and focuses on
/// it.
void add_run(Edit& edit);
void remove_run(Json& scenario, Index run);

/// Rearranges each run's covariance, given the index that each entry of w had before. A new entry
/// has independent noise of variance 1.
void carry_covariances(Json& scenario, const std::vector<Index>& sources);
/// After a change of game. If no run suits it, it gets its default.
Remarks keep_runs_that_suit(Json& scenario, const GameSpec& game, const Parameters& parameters);

}  // namespace saddle
