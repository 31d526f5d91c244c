#pragma once

#include "engine/scenario/quantum_edits.h"

// The matrices of a quantum game as people type them, and the edits that such text makes.
namespace saddle {

/// A Pauli sum as it was typed, or a matrix row by row.
std::string operator_text(const WrittenObservable& observable, const Parameters& parameters);
/// Text with several rows is a matrix. One of another size brings its own dimensions, if it can.
void set_operator(Json& scenario, const WrittenObservable& observable, const std::string& text);

/// A line for each outcome of a measurement: its payoff, a colon, and its operator. They are one
/// text, since an operator can seldom be changed alone and still leave a measurement.
std::string outcomes_text(const WrittenObservable& observable, const Parameters& parameters);
void set_outcomes(Json& scenario, const WrittenObservable& observable, const std::string& text);

/// A player's start that is not a Bloch vector: a density matrix, or the word random.
std::string density_text(const Scenario& scenario, int player);
void set_density(Json& scenario, int player, const std::string& text);

}  // namespace saddle
