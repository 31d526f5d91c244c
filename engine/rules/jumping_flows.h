#pragma once

#include "engine/math/integrator.h"
#include "engine/model/strategic_game.h"

namespace saddle {

// The flows of shares whose rate jumps. Each locates its switches. The game must outlive it.

struct Accuracy {
  double tolerance;  ///< Of each adaptive step.
  /// Switches that come closer together than this time give way to the motion that they average to.
  double switching;
};

std::unique_ptr<Integrator> best_response_flow(StrategicGame& game, const Vector& x,
                                               Accuracy accuracy, Integrator::Integrand integrand);
std::unique_ptr<Integrator> projection_flow(StrategicGame& game, const Vector& x, Accuracy accuracy,
                                            Integrator::Integrand integrand);

}  // namespace saddle
