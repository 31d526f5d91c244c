#pragma once

#include <optional>

#include "engine/families/smooth/zeros.h"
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
  double spectral_radius() const;
  /// Takes the second moment of z one step on, under noise with this covariance.
  Matrix spread(const Matrix& moment, const Matrix& noise_covariance) const;
  /// The covariance of w at which Σ = QΣQᵀ + Σ NₖCNₖᵀ settles, if it does.
  std::optional<Matrix> stationary_covariance(const Matrix& noise_covariance) const;
};

/// Linearises a rule at one point, for any size of step and any parameters of its formula.
class Lineariser {
 public:
  /// The game and the run must outlive it.
  Lineariser(SmoothGame& game, const RunSpec& run, const Vector& w);
  ~Lineariser();

  const Vector& point() const { return w_; }
  void tune(std::span<const double> parameters) {
    if (rule_) rule_->tune(parameters);
  }
  /// Null for flows, for rules that are not linear in their memory, and where J is not finite. It
  /// lasts until the next call.
  const Linearisation* at(double eta, double clock = kLate);

 private:
  class LinearGame;

  /// The step from a z that is 0, but for a 1 at this entry if there is one.
  void respond(const Turn<double>& turn, std::optional<Index> entry, double* out);

  SmoothGame& game_;
  const RunSpec& run_;
  Vector w_;
  Optimizer<double> optimizer_;
  FreeVariables free_;
  std::unique_ptr<LinearGame> linear_;
  std::unique_ptr<Rule<double>> rule_;
  Matrix memory_;
  Vector moved_;
  Vector next_;
  Linearisation result_;
};

/// The same, once.
std::optional<Linearisation> linearise(SmoothGame& game, const RunSpec& run, const Vector& w,
                                       double eta, double clock = kLate);

}  // namespace saddle
