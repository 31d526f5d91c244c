#include "engine/analysis/analysis.h"

#include "engine/analysis/exact_game.h"
#include "engine/analysis/fixed_points.h"
#include "engine/analysis/mixed_search.h"
#include "engine/analysis/zero_sum.h"

namespace saddle {
namespace {

/// Rounding dust would otherwise be shown as if it were part of the answer.
double without_dust(double value) { return std::abs(value) < 1e-12 ? 0 : value; }

Task analyse_many_players(const GameSpec& spec, const ExactGame& game, Json& findings) {
  const std::vector<Index> cells = game.pure_equilibria();
  Json& pure = findings["pureEquilibria"] = Json::array();
  for (const Index cell : cells) {
    Vector x = Vector::Zero(spec.size());
    const PayoffTable::Profile profile = game.table.profile(cell);
    for (int i = 0; i < spec.count(); ++i) x[spec.slices[i].begin + profile[i]] = 1;
    pure.push_back(state_json(spec, x));
  }
  findings["exact"] = game.exact;
  return search_mixed_equilibria(spec, findings);
}

}  // namespace

Task find_reference(const Scenario& scenario, Analysis& analysis) {
  const GameSpec& spec = scenario.game();
  if (!is_strategic(spec.kind)) co_return;
  StrategicGame game(spec.strategic().tensors(), spec.kind == Kind::quantum);
  analysis.findings["zeroSum"] = game.payoffs().tensors().zero_sum;
  if (!is_pairwise_zero_sum(game)) co_return;
  ZeroSumSolution solution;
  for (Task solver = solve_zero_sum(game, solution); solver.resume();) co_yield solver.progress();

  const Vector x = solution.x.unaryExpr(&without_dust);
  Vector gains(x.size());
  game.payoffs().gains(x, gains);
  const double width = game.payoffs().tensors().width();
  if (game.count() <= 2)
    analysis.findings["value"] = without_dust(game.payoff(0, x, gains) / width) * width;
  analysis.findings["equilibrium"] = state_json(spec, x);
  analysis.findings["gap"] = game.gap(x);
  analysis.findings["fullyMixed"] = solution.fully_mixed;
  analysis.reference = x;
}

Task analyse(const Scenario& scenario, Analysis& analysis) {
  const GameSpec& spec = scenario.game();
  const double share = spec.kind == Kind::quantum ? 1 : 0.1;
  for (Task part = find_reference(scenario, analysis); part.resume();)
    co_yield share* part.progress();
  if (spec.kind == Kind::smooth) {
    for (Task part = find_fixed_points(spec.smooth(), analysis.findings); part.resume();)
      co_yield part.progress();
  }
  if (!is_classical(spec.kind)) co_return;
  co_yield share;
  const ExactGame game(scenario);
  Task part = spec.count() == 1   ? find_rest_points(game, analysis.findings)
              : spec.count() == 2 ? enumerate_equilibria(game, analysis.findings)
                                  : analyse_many_players(spec, game, analysis.findings);
  while (part.resume()) co_yield share + (1 - share) * part.progress();
}

}  // namespace saddle
