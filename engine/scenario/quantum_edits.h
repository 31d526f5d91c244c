#pragma once

#include "engine/families/strategic/quantum_spec.h"
#include "engine/scenario/observable_forms.h"

namespace saddle {

/// Whether two players have one observable between them, as in a zero-sum game.
inline bool shares_observable(const GameSpec& game) { return game.can.observable_dimension > 0; }
/// One player's observable as it is written. Two players who share one both have it as player 0's.
const Json& written_observable(const GameSpec& game, int player);
Json& written_observable(Edit& edit, int player);
void set_observable_form(Edit& edit, int player, ObservableForm form);
/// One of another size brings its own dimensions, if it can.
void set_observable_matrix(Edit& edit, int player, const Json& matrix);

// Of the classical form.
const Json& classical_cells(const Json& observable);
void set_classical_cell(Json& observable, Index row, Index column, const Json& cell);
/// The name of a player's basis. None if it is given as a matrix.
std::optional<std::string> basis_name(const Json& observable, int player);
void set_basis(Json& observable, int player, const std::string& name);

/// Gives the game other dimensions, or players. Two may share one observable, or have one each.
void resize_quantum_game(Edit& edit, const Dimensions& dimensions, bool shared);
void remove_quantum_player(Edit& edit, int player);

/// The same zero-sum game, between quantum players who start in the same mixtures.
Json quantum_twin(const Scenario& scenario);

}  // namespace saddle
