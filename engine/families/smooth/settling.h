#pragma once

#include "engine/families/smooth/smooth_dynamics.h"

namespace saddle {

/// Where a run in a smooth game goes without its noise.
struct Destination {
  Vector x;      ///< Empty if it diverges.
  bool reached;  ///< Whether it has come to rest there.
  Vector reach;  ///< The greatest size of each variable in the end. Empty if they go on growing.
};

Destination destination_of(const SmoothSpec& spec, const RunSpec& run,
                           const Conditions& conditions);

/// The fixed point that predictions about a run are made at: the one where it settles, or else
/// `flows_fixed_point`.
std::optional<Vector> settling_point(SmoothDynamics& dynamics);
/// Where small steps from the start settle. If they do not, the point nearest to where they go, or
/// to the start. The game is that of the dynamics, perhaps at other values of its parameters.
std::optional<Vector> flows_fixed_point(const Dynamics& dynamics, SmoothGame& game);

}  // namespace saddle
