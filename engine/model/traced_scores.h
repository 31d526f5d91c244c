#pragma once

#include "engine/model/game.h"
#include "engine/model/payoffs.h"

namespace saddle {

/// A `StrategicGame` of simplices, or of single qubits, in traced numbers.
std::unique_ptr<Game<Traced>> traced_scores(std::shared_ptr<const PayoffTensors> tensors,
                                            bool qubits, double exploration);

}  // namespace saddle
