#include "engine/rules/flows.h"

namespace saddle {
namespace {

Integrator::Rate descent(Game<double>& game) {
  return [&game](const ConstView& w, View rate) {
    game.field(w, rate);
    for (double& entry : std::span(rate.data(), rate.size())) entry = -entry;
  };
}

}  // namespace

std::unique_ptr<Integrator> gradient_flow(Game<double>& game, const Vector& w, double speed,
                                          Accuracy accuracy, Integrator::Integrand integrand) {
  return Integrator::adaptive(descent(game), w, 0.01 / speed, accuracy.tolerance,
                              std::move(integrand));
}

std::unique_ptr<Integrator> symplectic_flow(StrategicGame& game, const Vector& w,
                                            Integrator::Integrand integrand) {
  const auto kick = [&game, xi = w](int player, double h, View z) mutable {
    game.player_field(player, z, xi);
    game.slice(player).of(z) -= h * game.slice(player).of(xi);
  };
  // No orbit turns faster than half the width of the payoffs, so a step is at most 1/20 radian.
  return Integrator::splitting(descent(game), kick, w, 0.1 / game.payoffs().tensors().width(),
                               std::move(integrand));
}

Integrator::Rate protocol_rate(StrategicGame& game, const Protocol& protocol) {
  return [&game, &protocol, shares = game.uniform(), u = game.uniform()](const ConstView& x,
                                                                         View rate) mutable {
    shares = x;
    game.payoffs().gains(shares, u);
    for (const Slice own : game.players()) protocol.rate(own.of(shares), own.of(u), own.of(rate));
  };
}

std::unique_ptr<Integrator> protocol_flow(StrategicGame& game, const Protocol& protocol,
                                          const Vector& x, Accuracy accuracy,
                                          Integrator::Integrand integrand) {
  if (protocol.flow != nullptr) return protocol.flow(game, x, accuracy, std::move(integrand));
  return Integrator::adaptive(protocol_rate(game, protocol), x, 0.01 / protocol.speed,
                              accuracy.tolerance, std::move(integrand));
}

}  // namespace saddle
