#pragma once

#include "engine/math/integrator.h"
#include "engine/model/strategic_game.h"
#include "engine/rules/protocols.h"
#include "engine/rules/run_spec.h"

// Which integrator suits which flow. The game and the protocol must outlive it.
namespace saddle {

/// For results.
inline constexpr Accuracy kFine{1e-11, 3e-6};
/// Within about this of a rest point, a fine flow moves only by its integrator's error.
inline constexpr double kFlowResolution = 1e-8;
/// For finding where thousands of starts end. It is right to about 1e-5.
inline constexpr Accuracy kCoarse{1e-6, 3e-3};
/// For thousands of differences between nearby orbits.
inline constexpr Accuracy kMiddling{1e-9, 3e-6};

/// The rate ẇ = −ξ.
Integrator::Rate descent(Game<double>& game);
/// Multiplies each player's slice by its rate.
void apply_rates(const std::vector<PlayerSpec>& players, View rate);
Integrator::Rate at_rates(Integrator::Rate rate, const std::vector<PlayerSpec>& players);
/// By adaptive steps, sliding along any bounds.
std::unique_ptr<Integrator> flow_within(const Bounds& bounds, Integrator::Rate rate,
                                        const Vector& z, double speed, Accuracy accuracy,
                                        Integrator::Integrand integrand);

/// ẇ = −ξ for two players, each of whose fields depends on the other alone, by symplectic steps.
std::unique_ptr<Integrator> symplectic_flow(StrategicGame& game, const Vector& w,
                                            Integrator::Integrand integrand);
/// The rate of a protocol, in probabilities.
Integrator::Rate protocol_rate(StrategicGame& game, const Protocol& protocol);

}  // namespace saddle
