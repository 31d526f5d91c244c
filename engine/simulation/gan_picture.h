#pragma once

#include "engine/math/types.h"

// The shapes of the tables in a GAN's picture, on which the observer and the figures agree.
namespace saddle {

/// Figures show the square within this distance of the origin, in the networks' units.
inline constexpr float kGanReach = 2.2F;
/// "scores": the discriminator on a square lattice over that square.
inline constexpr Index kHeatSide = 40;
/// "pull": its gradient at the first so many samples.
inline constexpr Index kPulledSamples = 128;
/// "warp": the generator on a square lattice of latents within ±2.
inline constexpr Index kWarpSide = 33;

}  // namespace saddle
