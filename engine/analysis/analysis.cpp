#include "engine/analysis/analysis.h"

#include "engine/analysis/zero_sum.h"

namespace saddle {
namespace {

/// Rounding dust would otherwise be shown as if it were part of the answer.
double without_dust(double value) { return std::abs(value) < 1e-12 ? 0 : value; }

Task analyse_zero_sum(const GameSpec& spec, Analysis& analysis) {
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

}  // namespace

Task analyse(const Scenario& scenario, Analysis& analysis) {
  if (is_strategic(scenario.kind())) {
    for (Task part = analyse_zero_sum(scenario.game(), analysis); part.resume();)
      co_yield part.progress();
  }
}

}  // namespace saddle
