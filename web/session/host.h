#pragma once

#include <functional>
#include <string>

namespace saddle {

/// Tells the page around the canvas what only a browser can do. web/page/events.ts lists the types.
using Emit = std::function<void(const std::string& type, const std::string& payload)>;

}  // namespace saddle
