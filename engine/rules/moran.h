#pragma once

#include "engine/math/random.h"
#include "engine/model/payoffs.h"
#include "engine/rules/protocols.h"
#include "engine/rules/run_spec.h"

namespace saddle {

/// How many individuals play each strategy.
using Counts = std::vector<int>;

/// The Moran process (Nowak et al. 2004). One individual, chosen by fitness, has a child, which
/// replaces one chosen uniformly. A payoff is the mean against the N − 1 others.
class MoranModel {
 public:
  MoranModel(const MoranSpec& spec, const PayoffTensors& tensors);

  const MoranSpec& spec() const { return spec_; }
  Index strategies() const { return payoffs_.rows(); }
  /// What strategy i earns against j.
  const Matrix& payoffs() const { return payoffs_; }

  /// The counts nearest to some shares.
  Counts counts_near(const ConstView& shares) const;
  /// Each strategy's fitness, on a scale of its own. That of a strategy which nobody plays is
  /// finite, but need mean nothing.
  void fitness(const Counts& counts, Vector& out) const;
  /// The chance that the next child has each strategy.
  Vector births(const Counts& counts) const;

 private:
  MoranSpec spec_;
  Matrix payoffs_;
};

/// The flow that it follows as N grows: dx/dt = (1 − μ)·x∘f/(x·f) + μ/n − x.
Protocol infinite_population(const MoranSpec& spec);

/// A population, one birth after another. Its chances are keyed by the birth's number.
class Population {
 public:
  Population(const MoranModel& model, Counts counts, Random::Path path);

  const Counts& counts() const { return counts_; }
  Step births() const { return births_; }
  /// Begins another life.
  void restart(const Counts& counts, Random::Path path);
  /// Whether one strategy has taken over for good.
  bool is_absorbed() const;
  /// Goes on until there have been so many births, or a little past being absorbed.
  void breed(Step goal);

 private:
  template <Fitness Kind, int Strategies>
  void breed_briefly(Step goal);

  const MoranModel* model_;
  Counts counts_;
  Random::Path path_;
  Step births_ = 0;
  Vector fitness_;
  Step refresh_;    // the births after which `fitness_` is worked out anew
  Matrix changes_;  // to everybody's fitness from one more of a strategy, then from one fewer
};

}  // namespace saddle
