#pragma once

#include "engine/math/integrator.h"
#include "engine/model/strategic_game.h"
#include "engine/rules/run_spec.h"

namespace saddle {

// The rates of flows that are given by formulas. Where z has one entry more than the game, that is
// the time. Otherwise the time is `kLate`.

inline constexpr double kLeastShare = 1e-300;

/// dw/dt, for a run from this start.
Integrator::Rate formula_rate(const RuleFormula& formula, Game<double>& game, const Vector& start);
/// dx/dt. The payoffs u come from `gains(x, u)`.
Integrator::Rate formula_share_rate(const RunSpec& run, Game<double>& game,
                                    std::function<void(const Vector& x, Vector& u)> gains);
/// With the game's own payoffs. The run must outlive it.
Integrator::Rate formula_share_rate(const RunSpec& run, StrategicGame& game);

}  // namespace saddle
