#pragma once

#include "engine/families/strategic/strategic_dynamics.h"

namespace saddle {

std::unique_ptr<Observer> strategic_observer(StrategicDynamics& dynamics, Vector reference);

}  // namespace saddle
