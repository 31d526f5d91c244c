#include "engine/rules/formula_flows.h"

#include <numeric>

#include "engine/rules/compiled_rate.h"
#include "engine/rules/machine.h"
#include "engine/rules/rule.h"

namespace saddle {
namespace {

/// Reads the time from the end of z, if it is there, and gives it its rate.
template <class S>
S take_time(const ConstViewOf<S>& z, Index size, ViewOf<S> rate) {
  if (z.size() == size) return kLate;
  rate[size] = 1;
  return z[size];
}

template <class S>
auto rate_in_w(const RuleFormula& formula, Game<S>& game, const Vector& start) {
  return [&game, start = VectorOf<S>(start.cast<S>()), machine = Machine<S>(formula, game.size())](
             const ConstViewOf<S>& z, ViewOf<S> rate) mutable {
    const Index n = game.size();
    machine.run({game, z.data(), start.data(), nullptr, nullptr, 0, take_time<S>(z, n, rate)});
    rate.head(n) = machine.vector(machine.program().result);
    machine.mask(rate.data(), 0);
  };
}

// The formula sees shares that sum to 1, or rounding could grow, and carry them off the simplex. If
// it keeps faces, it sees 0 as the least positive share, which makes x·log x vanish there.
template <class S>
auto rate_in_shares(const RunSpec& run, Game<S>& game,
                    std::function<void(const VectorOf<S>&, VectorOf<S>&)> gains) {
  return [&game, gains = std::move(gains), faces = run.traits.keeps_faces,
          machine = Machine<S>(*run.formula, game.size()), x = VectorOf<S>(game.size()),
          u = VectorOf<S>(game.size())](const ConstViewOf<S>& z, ViewOf<S> rate) mutable {
    using std::max;
    const Index n = game.size();
    for (const Slice own : game.players()) {
      const S scale = 1 / std::accumulate(z.data() + own.begin, z.data() + own.end(), S(-0.0));
      for (Index i = own.begin; i < own.end(); ++i)
        x[i] = faces ? max(scale * z[i], S(kLeastShare)) : scale * z[i];
    }
    gains(x, u);
    machine.run({game, x.data(), nullptr, u.data(), nullptr, 0, take_time<S>(z, n, rate)});
    for (Index i = 0; i < n; ++i) {
      rate[i] = machine.entry(machine.program().result, i);
      if (faces) rate[i] = choose(z[i] <= 0, 0, rate[i]);
    }
  };
}

}  // namespace

Integrator::Rate formula_rate(const RuleFormula& formula, Game<double>& game, const Vector& start) {
  return compiled_when_hot(
      rate_in_w(formula, game, start),
      [&game, formula, start](Trace& trace, const TracedVector& z, TracedVector& rate) {
        const auto traced = game.traced(trace);
        if (traced) rate_in_w(formula, *traced, start)(z, rate);
        return traced != nullptr;
      });
}

Integrator::Rate formula_share_rate(const RunSpec& run, Game<double>& game,
                                    std::function<void(const Vector& x, Vector& u)> gains) {
  return rate_in_shares<double>(run, game, std::move(gains));
}

Integrator::Rate formula_share_rate(const RunSpec& run, StrategicGame& game) {
  const auto gains = [&game](const Vector& x, Vector& u) { game.payoffs().gains(x, u); };
  return compiled_when_hot(formula_share_rate(run, game, gains),
                           [&game, &run](Trace& trace, const TracedVector& z, TracedVector& rate) {
                             const auto traced = game.traced(trace);
                             if (!traced) return false;
                             PayoffsOf<Traced> payoffs(game.payoffs().shared_tensors());
                             rate_in_shares<Traced>(run, *traced,
                                                    [&](const TracedVector& x, TracedVector& u) {
                                                      payoffs.gains(x, u);
                                                    })(z, rate);
                             return true;
                           });
}

}  // namespace saddle
