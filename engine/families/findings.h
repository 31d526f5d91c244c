#pragma once

#include "engine/families/game_spec.h"
#include "engine/families/smooth/smooth_findings.h"
#include "engine/families/strategic/strategic_findings.h"

namespace saddle {

/// What can be said of a game without running it.
struct Findings {
  std::optional<StrategicFindings> strategic;
  std::optional<SmoothFindings> smooth;

  const ZeroSumEquilibrium* equilibrium() const {
    return strategic && strategic->equilibrium ? &*strategic->equilibrium : nullptr;
  }
  /// That equilibrium's state, which relative entropy is measured from. Empty if there is none.
  Vector reference() const { return equilibrium() != nullptr ? equilibrium()->x : Vector(); }
};

/// A result's `analysis`.
Json findings_json(const GameSpec& game, const Findings& findings);

}  // namespace saddle
