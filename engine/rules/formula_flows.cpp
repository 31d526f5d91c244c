#include "engine/rules/formula_flows.h"

#include "engine/math/space.h"
#include "engine/rules/machine.h"
#include "engine/rules/rule.h"

namespace saddle {
namespace {

/// Reads the time from the end of z, if it is there, and gives it its rate.
double take_time(const ConstView& z, Index size, View rate) {
  if (z.size() == size) return kLate;
  rate[size] = 1;
  return z[size];
}

}  // namespace

Integrator::Rate formula_rate(const RuleFormula& formula, Game<double>& game, const Vector& start) {
  return [&game, start, masks = formula.keeps_masks,
          machine = Machine<double>(formula, game.size())](const ConstView& z, View rate) mutable {
    const Index n = game.size();
    machine.run({game, z.data(), start.data(), nullptr, nullptr, 0, take_time(z, n, rate)});
    rate.head(n) = machine.vector(machine.program().result);
    if (masks) rate.head(n) = (z.head(n).array() <= kMasked).select(0, rate.head(n));
  };
}

// The formula sees shares that sum to 1, or rounding could grow, and carry them off the simplex. If
// it keeps faces, it sees 0 as the least positive share, which makes x·log x vanish there.
Integrator::Rate formula_share_rate(const RunSpec& run, Game<double>& game,
                                    std::function<void(const Vector& x, Vector& u)> gains) {
  return [&game, gains = std::move(gains), faces = run.traits.keeps_faces,
          machine = Machine<double>(*run.formula, game.size()), x = Vector(game.size()),
          u = Vector(game.size())](const ConstView& z, View rate) mutable {
    const Index n = game.size();
    for (const Slice own : game.players()) {
      const double scale = 1 / own.of(z).sum();
      for (Index i = own.begin; i < own.end(); ++i)
        x[i] = faces ? std::max(scale * z[i], kLeastShare) : scale * z[i];
    }
    gains(x, u);
    machine.run({game, x.data(), nullptr, u.data(), nullptr, 0, take_time(z, n, rate)});
    for (Index i = 0; i < n; ++i)
      rate[i] = faces && z[i] <= 0 ? 0 : machine.entry(machine.program().result, i);
  };
}

}  // namespace saddle
