#pragma once

#include "engine/families/strategic/classical_spec.h"
#include "engine/scenario/scenario.h"

namespace saddle {

/// What a scenario's JSON holds at a place such as `game.payoffs[0][1]`, or null.
Json value_at(const Json& scenario, std::string_view place);
/// The place as the page's users know it, such as "Alice's payoff at Up, Left". Empty for the
/// whole.
std::string place_in_words(const Scenario& scenario, std::string_view place);
/// The part of an observable that a place lies in, such as "outcome 2". Empty for any other place.
std::string part_in_words(std::string_view place);
/// A refusal of an edit to this scenario, as a sentence.
std::string refusal_in_words(const Scenario& scenario, const Refusal& refusal);
/// Such as "Alice's payoff at Up, Left".
std::string payoff_name(const ClassicalSpec& game, int player, const std::vector<Index>& profile);

}  // namespace saddle
