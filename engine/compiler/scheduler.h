#pragma once

#include "engine/compiler/routine.h"

namespace saddle {

/// The same routine in the order in which a processor runs it best. Memory is read where it is
/// used, and what passes between stages goes through slots that are added at the end.
Routine scheduled(const Routine& routine);

}  // namespace saddle
