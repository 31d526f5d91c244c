#pragma once

#include "engine/families/strategic/strategic_dynamics.h"
#include "engine/families/strategic/strategic_findings.h"

namespace saddle {

/// The rest points of a rule in a matrix or population game. Of a continuum it gives only the
/// corners.
Task find_classical_rests(StrategicDynamics& dynamics, const StrategicFindings& findings,
                          std::vector<Rest>& rests);

}  // namespace saddle
