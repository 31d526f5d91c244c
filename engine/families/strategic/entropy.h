#pragma once

#include "engine/model/strategic_game.h"

namespace saddle {

/// The Fenchel coupling F = Σ h(p) + h*(w) − ⟨w, p⟩ of an equilibrium p and the scores. Under
/// entropy it is H = Σ S(p ‖ state), of which Jain, Piliouras and Sim (2022) say how one MMWU step
/// changes it.
class Coupling {
 public:
  Coupling(StrategicGame& game, Vector equilibrium);

  /// One player's term. Unlike log ρ, it stays finite near pure states. It is infinite if the
  /// equilibrium plays a strategy that is masked.
  double share(int player, const Vector& w);
  double total(const Vector& w);
  /// One player's S(p ‖ state), under any regulariser.
  double relative_entropy(int player, const Vector& w);

  struct Change {
    double measured;
    double identity;  ///< Corollary 3.3: the sum of the logs of the ratios of the traces.
    double lower;     ///< Corollary 3.4, on payoffs scaled into [0, 1].
    double upper;
  };
  /// For a simultaneous step of size μ between two players. The last three need a fully mixed
  /// equilibrium.
  Change change(const Vector& before, const Vector& after, double mu);

 private:
  double log_partitions(const Vector& w);

  StrategicGame& game_;
  Vector equilibrium_;
  std::vector<double> penalties_;
  Vector gains_before_;
};

}  // namespace saddle
