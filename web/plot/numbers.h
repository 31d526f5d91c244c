#pragma once

#include <string>

#include "engine/base/types.h"
#include "web/plot/colour.h"

// Numbers as readers see them.
namespace saddle {

/// To so many significant digits, with a true minus sign.
std::string number_text(double value, int digits = 3);
/// Text in which each number of over six digits is rounded to four, if it has a decimal point.
/// It keeps a decimal, so that it does not pass for a whole number.
std::string abridged(std::string_view text);
/// A whole number, its thousands set apart.
std::string count_text(double count);
std::string duration_text(double seconds);
/// 10 to a power, such as 10⁻³.
std::string power_text(int exponent);
std::string complex_text(Complex value);
/// #rrggbb.
std::string colour_text(Colour colour);
/// (a, b, c), to three decimals.
std::string tuple_text(const ConstView& values);

}  // namespace saddle
