#pragma once

#include "engine/formula/formula.h"

namespace saddle {

/// Adds `head = formula`, as it was read, to some lines of TeX, unless it is too long to show.
void add_equation(std::vector<std::string>& lines, const std::string& head, const Formula& formula);
std::string tex_of_name(std::string_view name);
/// About how many characters wide that TeX is when set.
int glyphs_in(std::string_view tex);

}  // namespace saddle
