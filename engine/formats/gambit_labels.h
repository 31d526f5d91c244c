#pragma once

#include <string>
#include <vector>

namespace saddle {

/// Labels as Gambit 16.7 requires them: printable ASCII, with single spaces between words and none
/// around them, not empty, and no two alike.
std::vector<std::string> gambit_labels(const std::vector<std::string>& names);

}  // namespace saddle
