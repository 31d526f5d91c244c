#include "engine/families/strategic/entropy.h"

namespace saddle {

Coupling::Coupling(StrategicGame& game, Vector equilibrium)
    : game_(game), equilibrium_(std::move(equilibrium)) {
  for (int i = 0; i < game.count(); ++i)
    penalties_.push_back(game.space(i).penalty(game.slice(i).of(equilibrium_)));
}

double Coupling::share(int player, const Vector& w) {
  game_.play(player, w);
  double overlap = 0;
  for (Index i = game_.slice(player).begin; i < game_.slice(player).end(); ++i) {
    if (is_played(w[i])) overlap += equilibrium_[i] * w[i];
    else if (equilibrium_[i] > 1e-9) return kInfinity;
  }
  return std::max(0.0, game_.space(player).conjugate() - overlap + penalties_[player]);
}

double Coupling::total(const Vector& w) {
  double sum = 0;
  for (int i = 0; i < game_.count(); ++i) sum += share(i, w);
  return sum;
}

double Coupling::relative_entropy(int player, const Vector& w) {
  if (game_.scoring().regularizer.is_entropy()) return share(player, w);
  constexpr double least = 1e-15;
  Space& space = game_.space(player);
  const auto p = game_.slice(player).of(equilibrium_);
  const auto x = game_.slice(player).of(game_.play(player, w));
  if (p.dot(space.apply([](double one) { return one < least ? 1 : 0; }, x)) > 1e-9)
    return kInfinity;
  const Vector logs = space.apply([](double one) { return one < least ? 0 : std::log(one); }, x);
  return std::max(0.0, -space.entropy(p) - p.dot(logs));
}

double Coupling::log_partitions(const Vector& w) {
  game_.play(w);
  return game_.space(0).conjugate() + game_.space(1).conjugate();
}

Coupling::Change Coupling::change(const Vector& before, const Vector& after, double mu) {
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
