#pragma once

#include "engine/families/strategic/strategic_dynamics.h"

namespace saddle {

// With exploration a rule rests where the scores are the gains over T, centred. Under entropy those
// are the logit quantal response equilibria. They are sought in w, since a share may be 10⁻⁴⁰.

/// An orthonormal basis of the changes in the scores that have no trace.
Matrix traceless_directions(StrategicGame& game);
/// The rule's drift over T, at the scores that are z in that basis, and in it too.
Vector explored_residual(StrategicDynamics& dynamics, const Matrix& directions, const Vector& z);
/// The scores at which the rule rests, from a search that begins at some strategies and at random.
Task find_explored_rests(StrategicDynamics& dynamics, std::vector<Vector> guesses,
                         std::vector<Vector>& scores);
/// The rest point at such scores.
Rest explored_rest(StrategicDynamics& dynamics, const Vector& w);

}  // namespace saddle
