#pragma once

#include "engine/compiler/kernel.h"

namespace saddle {

/// Has the browser, or Node, compile a kernel and add it to this program's functions.
Loader webassembly_loader();

}  // namespace saddle
