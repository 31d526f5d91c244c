#pragma once

#include "engine/scenario/quantum_edits.h"

// The matrices of a game as people type them, and the edits that such text makes.
namespace saddle {

/// A larger matrix can be replaced, but is not shown.
inline constexpr Index kLargestShownMatrix = 64;

/// The size of a matrix, or 0 for anything else, such as a Pauli sum or a Bloch vector.
Index matrix_size(const Json& written);
/// A Pauli sum as it was typed, or a matrix on one line.
std::string operator_text(const Json& written);
/// Text with several rows is a matrix. One of another size brings its own dimensions, if it can.
void type_operator(Edit& edit, int player, const std::string& text);

/// A line for each outcome of a measurement: its payoff, a colon, and its operator. They are one
/// text, since an operator can seldom be changed alone and still leave a measurement.
std::string outcomes_text(const Json& observable);
void type_outcomes(Edit& edit, int player, const std::string& text);

/// A quantum player's start: a density matrix, the word random, or a qubit's Bloch vector.
std::string state_text(const Json& written);
void type_state(Edit& edit, int player, const std::string& text);

/// A covariance's rows as a matrix, and back.
Json real_matrix(const Json& rows);
const Json& real_rows(const Json& matrix);

}  // namespace saddle
