#pragma once

#include "engine/compiler/routine.h"

namespace saddle {

/// The same routine, with independent chains of instructions interleaved. A processor looks only a
/// few dozen operations ahead, so it would otherwise wait on one long chain at a time.
Routine scheduled(Routine routine);

}  // namespace saddle
