#pragma once

#include "engine/base/node.h"
#include "engine/formula/formula.h"

// A cell is an entry of a scenario that may be a number, or a formula in the parameters.
namespace saddle {

/// The largest size of a payoff or any other number in a game.
inline constexpr double kMaxMagnitude = 1e15;

Formula read_formula(const Node& node, const Vocabulary& vocabulary);
double read_constant(const Node& node, const Parameters& parameters = {});
Vector read_constants(const Node& node, Index count, const Parameters& parameters = {});
Matrix read_constant_rows(const Node& node, Index rows, Index columns,
                          const Parameters& parameters = {});

/// The opposite of a number or formula.
Json negated(const Json& cell);
/// Whether the text is digits, perhaps with a sign, a point and an exponent.
bool is_decimal(const std::string& text);
/// A number where the text is exactly one, and otherwise the text, as a formula.
Json cell_value(const std::string& text);
std::string cell_text(const Json& cell);

/// Cells from text that sets them apart by commas or spaces, and back.
Json cell_list(const std::string& text);
std::string list_text(const Json& cells);

}  // namespace saddle
