#pragma once

#include "engine/model/strategic_game.h"

namespace saddle {

/// H = Σ S(equilibrium ‖ state), and how one MMWU step changes it (Jain, Piliouras and Sim 2022).
class RelativeEntropy {
 public:
  RelativeEntropy(StrategicGame& game, Vector equilibrium);

  /// One player's term, as Tr p log p − ⟨p, W⟩ + log Tr exp W, which stays finite near pure states.
  /// It is infinite if the equilibrium plays a strategy that is masked.
  double share(int player, const Vector& w);
  double total(const Vector& w);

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
  std::vector<double> entropies_;
  Vector gains_before_;
};

}  // namespace saddle
