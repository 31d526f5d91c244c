#pragma once

#include "engine/families/gan/gan_dynamics.h"

namespace saddle {

std::unique_ptr<Observer> gan_observer(GanDynamics& dynamics);

}  // namespace saddle
