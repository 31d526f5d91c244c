#pragma once

#include "engine/families/verdict.h"

namespace saddle {

/// Whether J is symmetric, antisymmetric, or neither.
enum class Mechanics : std::uint8_t { potential, hamiltonian, mixed };

inline const char* name_of(Mechanics mechanics) {
  return std::array{"potential", "Hamiltonian", "mixed"}[std::to_underlying(mechanics)];
}

/// A zero of ξ.
struct FixedPoint {
  Vector w;
  bool stable;  ///< S is positive semidefinite, and J invertible (Balduzzi et al. 2018).
  Verdict attracting;
  Verdict local_nash;
  bool singular;
  bool kinked = false;  ///< It lies on a kink, where there is no Jacobian, and so no eigenvalues.
  Spectrum eigenvalues;
  bool bounded =
      false;  ///< A bound holds some variable, and the eigenvalues are those of the others.
};
BOOST_DESCRIBE_STRUCT(FixedPoint, (),
                      (stable, attracting, local_nash, singular, kinked, bounded, eigenvalues))

struct SmoothFindings {
  Mechanics mechanics;
  std::vector<FixedPoint> fixed_points;
  bool still = false;    ///< Whether ξ is 0 everywhere, so that the points are mere samples.
  bool cut_off = false;  ///< Whether the search stopped because it had found so many.
  Vector reach;          ///< The greatest size of each variable where runs rest or roam.
};

}  // namespace saddle
