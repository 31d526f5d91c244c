#include "engine/families/strategic/entropy.h"

namespace saddle {

RelativeEntropy::RelativeEntropy(StrategicGame& game, Vector equilibrium)
    : game_(game), equilibrium_(std::move(equilibrium)) {
  for (int i = 0; i < game.count(); ++i)
    entropies_.push_back(game.space(i).entropy(game.slice(i).of(equilibrium_)));
}

double RelativeEntropy::share(int player, const Vector& w) {
  game_.play(player, w);
  double overlap = 0;
  for (Index i = game_.slice(player).begin; i < game_.slice(player).end(); ++i) {
    if (w[i] > kMasked) overlap += equilibrium_[i] * w[i];
    else if (equilibrium_[i] > 1e-9) return kInfinity;
  }
  return std::max(0.0, game_.space(player).log_partition() - overlap - entropies_[player]);
}

double RelativeEntropy::total(const Vector& w) {
  double sum = 0;
  for (int i = 0; i < game_.count(); ++i) sum += share(i, w);
  return sum;
}

double RelativeEntropy::log_partitions(const Vector& w) {
  game_.play(w);
  return game_.space(0).log_partition() + game_.space(1).log_partition();
}

RelativeEntropy::Change RelativeEntropy::change(const Vector& before, const Vector& after,
                                                double mu) {
  const PayoffTensors& tensors = game_.payoffs().tensors();
  // Alice's payoff scaled into [0, 1], from one player's present strategy and its gains before.
  const auto scaled = [&](int player, const Vector& w) {
    const double share =
        (game_.payoff(player, game_.play(w), gains_before_) - tensors.ranges[player].low) /
        tensors.width();
    return player == 0 ? share : 1 - share;
  };
  gains_before_ = game_.gains(before);
  const double neither_moved = scaled(0, before);
  Change change{.measured = -total(before), .identity = -log_partitions(before)};
  change.measured += total(after);
  change.identity += log_partitions(after);
  // The corollary's exponentials keep the multiples of the identity that the scores drop.
  for (int i = 0; i < 2; ++i)
    change.identity +=
        mu * gains_before_.segment(game_.slice(i).begin, game_.space(i).dimension()).mean();
  change.identity -= mu * (tensors.ranges[0].low + tensors.ranges[1].high);

  const double step = mu * tensors.width();
  change.lower = step * (std::exp(-step) * scaled(0, after) - std::exp(step) * scaled(1, after));
  change.upper = 2 * step * std::sinh(step) * neither_moved;
  return change;
}

}  // namespace saddle
