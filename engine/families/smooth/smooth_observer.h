#pragma once

#include "engine/families/smooth/smooth_dynamics.h"

namespace saddle {

std::unique_ptr<Observer> smooth_observer(SmoothDynamics& dynamics);

/// The covariance of w under noise.
struct Covariances {
  std::optional<Matrix> predicted;  ///< By the Lyapunov equation, where the process now is.
  std::optional<Matrix> measured;   ///< Along its path, after the first tenth.
};
/// For a process that has kept the tally of this game's observer.
Covariances covariances_of(SmoothDynamics& dynamics, const Process& process);

}  // namespace saddle
