#pragma once

#include "engine/rules/catalogue.h"

namespace saddle {

/// Whether A, the antisymmetric part of J, is the same with this penalty as without.
inline bool spares_rotation(PenaltyKind kind, const Capabilities& can) {
  return kind == PenaltyKind::r1 || can.piecewise_linear;
}

/// Gives a run whose rules have been read the penalty that is written at `node`.
void add_penalty(RunSpec& run, const Node& node, const Capabilities& can);

}  // namespace saddle
