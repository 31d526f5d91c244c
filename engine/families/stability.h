#pragma once

#include "engine/families/field_dynamics.h"

namespace saddle {

// What a rule does near one of its rest points.

/// How fast the worst small disturbance grows, and how much of that may be rounding.
struct Growth {
  double rate = -kInfinity;
  double doubt = 0;

  Stability stability() const {
    return rate > doubt    ? Stability::unstable
           : rate < -doubt ? Stability::attracting
                           : Stability::undecided;
  }
};

/// By linearising the real rule at x, along the orthonormal columns of `directions`. `rounding` is
/// the relative error in the field. None where the rule has no derivative there.
std::optional<Growth> linear_growth(FieldDynamics& dynamics, const Vector& x,
                                    const Matrix& directions, double rounding);

/// The same at w, for a rule that moves w.
std::optional<Growth> linear_growth_in_w(FieldDynamics& dynamics, const Vector& w,
                                         const Matrix& directions, double rounding);

/// Decides what is still undecided, by running the rule from starts all round each point.
Task probe_undecided(FieldDynamics& dynamics, std::vector<Rest>& rests);

/// The distance from one of the points to the nearest other.
double room_around(const Rest& rest, const std::vector<Rest>& rests);

}  // namespace saddle
