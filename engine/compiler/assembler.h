#pragma once

#include "engine/compiler/routine.h"

namespace saddle {

/// A WebAssembly module that exports a routine's `Loop` as "loop". It imports the program's own
/// "memory", and its "table" of functions, from "host".
std::vector<std::uint8_t> assemble(const Routine& routine);

}  // namespace saddle
