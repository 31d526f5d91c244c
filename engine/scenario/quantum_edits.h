#pragma once

#include "engine/scenario/scenario.h"

namespace saddle {

using Dimensions = std::vector<Index>;

/// Above this many rows a matrix is not shown as text, though one may still be pasted.
inline constexpr Index kLargestShownMatrix = 64;

Index joint_size(const Dimensions& dimensions);
/// The key that marks an observable's form, or "pauli".
std::string observable_form(const Json& observable);
/// An example of a form of observable, to start editing from.
Json example_observable(const std::string& form, const Dimensions& dimensions, std::size_t player);
/// A game of these dimensions, whose observables are examples of the forms that they have now.
Json resized_quantum_game(Json game, const Dimensions& dimensions);
/// The same zero-sum game, between quantum players who start in the same mixtures.
Json quantum_twin(const Scenario& scenario);

}  // namespace saddle
