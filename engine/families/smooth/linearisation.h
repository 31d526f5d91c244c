#pragma once

#include <optional>

#include "engine/families/smooth/smooth_game.h"
#include "engine/rules/rule.h"
#include "engine/rules/run_spec.h"

namespace saddle {

/// A rule's step on a smooth game, with ξ replaced by J·δw: z ← Qz + Σ Nₖεₖ. The state z is δw
/// followed by the memory of the optimiser and the rule, and εₖ is the noise on the k-th ξ of a
/// step.
struct Linearisation {
  Matrix step;
  std::vector<Matrix> noise;
  /// Whether the first steps are unlike it: the rule fills in its memory, or changes with t.
  bool only_later = false;

  /// The eigenvalues of Q.
  ComplexVector multipliers() const;
  double spectral_radius() const { return multipliers().cwiseAbs().maxCoeff(); }
  /// Takes the second moment of z one step on, under noise with this covariance.
  Matrix spread(const Matrix& moment, const Matrix& noise_covariance) const;
  /// The covariance of w at which Σ = QΣQᵀ + Σ NₖCNₖᵀ settles, if it does.
  std::optional<Matrix> stationary_covariance(const Matrix& noise_covariance) const;
};

/// None for flows, for rules that are not linear in their memory, and where J is not finite.
std::optional<Linearisation> linearise(SmoothGame& game, const RunSpec& run, const Vector& w,
                                       double eta, double clock = kLate);

}  // namespace saddle
