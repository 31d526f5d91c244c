#pragma once

#include "engine/base/json.h"

namespace saddle {

/// Parses JSON text, within limits on its size and nesting.
Json parse_json(std::string_view text);

}  // namespace saddle
