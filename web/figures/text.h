#pragma once

#include <span>

#include "engine/scenario/scenario.h"
#include "web/figures/figure.h"

// Numbers and names as readers see them.
namespace saddle {

/// To so many significant digits, with a true minus sign.
std::string number_text(double value, int digits = 3);
/// A whole number, its thousands set apart.
std::string count_text(double count);
std::string duration_text(double seconds);
/// 10 to a power, such as 10⁻³.
std::string power_text(int exponent);
std::string subscript(Index number);
std::string complex_text(Complex value);
/// #rrggbb.
std::string colour_text(Colour colour);
/// (a, b, c), to three decimals.
std::string tuple_text(const ConstView& values);

/// An estimate from the typeface's usual widths. It needs no font, so the command lays out a figure
/// exactly as the page does.
float text_width(std::string_view text, Type type);
/// The text, cut with an ellipsis if it is wider than this.
std::string fitted(std::string text, float width, Type type);
/// The text broken at spaces into lines of this width.
std::vector<std::string> wrapped(std::string_view text, float width, Type type);

/// "2/7 Up + 5/7 Down", from fractions or numbers.
std::string mixture_text(const Json& shares, const std::vector<std::string>& names);
/// Each player's mixture, in turn.
std::string profile_text(const GameSpec& game, const Json& profile);
/// A series column that says where a run is, such as `share.1.2` or `z.2.1`, in words.
std::string coordinate_name(const GameSpec& game, const std::string& column);
std::string_view rule_name(const Scenario& scenario, Index run);
/// The rule's name, with the settings that tell this run from others of the same name.
std::string run_name(const Scenario& scenario, Index run);

}  // namespace saddle
