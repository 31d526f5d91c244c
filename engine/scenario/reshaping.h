#pragma once

#include "engine/families/strategic/origins.h"
#include "engine/families/strategic/strategic_spec.h"
#include "engine/scenario/edits.h"

// What games of strategies share when their players or strategies change.
namespace saddle {

/// A player's start as it is to be written, from its state in the game before.
using StateCarrier =
    std::function<Json(const Json& written, const ConstView& state, const Origin&)>;

/// Puts in a game whose players come from these origins. They keep their names, their starts and
/// their added orbits; `carry` is asked about those whose parts have changed.
void reshape_game(Edit& edit, Json game, const Origins& origins, const StateCarrier& carry);

/// The weight that new strategies or states take from a start, together. It is a round number, so
/// that the other weights stay round and keep their ratios.
double newcomers_weight(const Origin& origin);

/// The names of things that had these indices before. A new one gets a usual name that is free.
std::vector<std::string> carried_names(const std::vector<std::string>& names,
                                       const std::vector<Index>& sources,
                                       std::string (*usual)(Index index, Index count));
/// Whether these are the names that such things have anyway.
bool are_usual(const std::vector<std::string>& names,
               std::string (*usual)(Index index, Index count));
void set_player_name(Edit& edit, int player, const std::string& name);

}  // namespace saddle
