#include "engine/rules/flows.h"

namespace saddle {
namespace {

/// A stretch of a flow in which the same variables are held on their bounds. It lasts until another
/// reaches one, or the flow draws one of these back inside.
class Slide {
 public:
  Slide(const Bounds& bounds, Integrator::Rate rate, const Vector& z)
      : bounds_(bounds), rate_(std::move(rate)), inside_(z), free_(z) {
    const Vector& free = free_rate(z);
    for (Index i = 0; i < bounds.low.size(); ++i)
      outward_.push_back(z[i] <= bounds.low[i] && free[i] <= 0    ? -1
                         : z[i] >= bounds.high[i] && free[i] >= 0 ? 1
                                                                  : 0);
  }

  void rate(const ConstView& z, View out) {
    out = free_rate(z);
    for (Index i = 0; i < std::ssize(outward_); ++i) {
      if (outward_[i] != 0) out[i] = 0;
    }
  }

  double margin(const ConstView& z) {
    const Vector& free = free_rate(z);
    double least = kInfinity;
    for (Index i = 0; i < std::ssize(outward_); ++i)
      least = std::min(least, outward_[i] != 0
                                  ? outward_[i] * free[i]
                                  : std::min(z[i] - bounds_.low[i], bounds_.high[i] - z[i]));
    return least;
  }

 private:
  const Vector& free_rate(const ConstView& z) {
    bounds_.clip(inside_ = z);
    rate_(inside_, free_);
    return free_;
  }

  const Bounds& bounds_;
  Integrator::Rate rate_;
  std::vector<int> outward_;  // 0 for a variable that is not held
  Vector inside_;
  Vector free_;
};

}  // namespace

Integrator::Rate descent(Game<double>& game) {
  return [&game](const ConstView& w, View rate) {
    game.field(w, rate);
    for (double& entry : std::span(rate.data(), rate.size())) entry = -entry;
  };
}

void apply_rates(const std::vector<PlayerSpec>& players, View rate) {
  for (const PlayerSpec& player : players) player.slice.of(rate) *= player.rate;
}

Integrator::Rate at_rates(Integrator::Rate rate, const std::vector<PlayerSpec>& players) {
  if (players.empty()) return rate;
  return [rate = std::move(rate), players](const ConstView& z, View out) {
    rate(z, out);
    apply_rates(players, out);
  };
}

std::unique_ptr<Integrator> flow_within(const Bounds& bounds, Integrator::Rate rate,
                                        const Vector& z, double speed, Accuracy accuracy,
                                        Integrator::Integrand integrand) {
  if (!bounds.any())
    return Integrator::adaptive(std::move(rate), z, 0.01 / speed, accuracy.tolerance,
                                std::move(integrand));
  const auto regime_at = [&bounds, rate](Vector& at) -> Integrator::Regime {
    bounds.clip(at);
    Slide slide(bounds, rate, at);
    return {[slide](const ConstView& point, View out) mutable { slide.rate(point, out); },
            [slide](const ConstView& point) mutable { return slide.margin(point); }};
  };
  return Integrator::switching(regime_at, z, 0.01 / speed, accuracy.tolerance,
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

}  // namespace saddle
