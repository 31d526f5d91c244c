#pragma once

#include "engine/model/process.h"
#include "engine/model/strategic_game.h"
#include "engine/rules/moran.h"

namespace saddle {

/// A run of the Moran process, at the scores log(share). Its tally is added to once in each N
/// steps.
std::unique_ptr<Process> moran_process(const MoranModel& model, StrategicGame& game,
                                       const Vector& w, Tally tally, Random::Path path);

}  // namespace saddle
