#pragma once

#include <string>
#include <vector>

#include "engine/base/json.h"

namespace saddle {

/// Makes a parameter for each name that the cells use and the scenario does not define, and returns
/// those names. `cells` is a cell, or any nesting of lists and objects of them; one that cannot be
/// parsed is passed over. Each starts at 1, unless a cell such as 1/(1 - d) then has no value.
std::vector<std::string> define_free_names(Json& scenario, const Json& cells);

}  // namespace saddle
