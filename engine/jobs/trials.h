#pragma once

#include "engine/scenario/scenario.h"
#include "engine/task.h"

// What a sweep can measure in each of its cells. A trial runs a scenario's only run, for up to
// `cutoff` steps, and appends rows of three numbers.
namespace saddle {

using TrialRows = std::vector<Eigen::Vector3d>;
using Trial = Task(const Scenario& scenario, Step cutoff, TrialRows& rows);

/// The steps to converge, or NaN; the log of the factor by which ‖ξ‖, or the gap, changed, which is
/// infinite if the run diverged; and the predicted spectral radius, or NaN.
Trial convergence_trial;
/// The total variance at rest: measured, and predicted.
Trial covariance_trial;
/// Under relative noise, the factor by which the distance grows in a step: on one long path, in the
/// root mean square (predicted), and without noise (predicted).
Trial growth_trial;
/// Values of the first coordinate: where runs from several starts end or turn, and the game's rest
/// points. The second number is a Landmark.
Trial bifurcation_trial;

enum class Landmark : std::uint8_t { visited, attracting, other_rest, equilibrium };

/// The spectral radius of the run's step at the game's fixed point. NaN if there is none.
double predicted_radius(const Scenario& scenario);

}  // namespace saddle
