#pragma once

#include "engine/math/regularizer.h"
#include "engine/math/space.h"

namespace saddle {

/// The same strategies, made from scores by the mirror map of another regulariser than entropy. It
/// acts on the scores' eigenvalues (Lotidis, Mertikopoulos and Bambos 2023).
std::unique_ptr<Space> regularised(std::unique_ptr<Space> plain, Regularizer regularizer);

}  // namespace saddle
