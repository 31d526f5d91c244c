#pragma once

#include "engine/compiler/routine.h"

namespace saddle {

/// Each instruction's stage, from 0. A processor looks only so far ahead, so it overlaps the steps
/// of different runs only if their chains of operations are short. Every `keep` is in the last.
std::vector<int> stages_of(const Routine& routine);

}  // namespace saddle
