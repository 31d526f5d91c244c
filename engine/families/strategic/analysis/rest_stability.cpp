#include "engine/families/strategic/analysis/rest_stability.h"

#include <numeric>

#include "engine/families/strategic/analysis/equaliser.h"

namespace saddle {
namespace {

/// −2 z·Az on the directions z from the first of some strategies to each of the others.
IntegerMatrix invasion_form(const IntegerMatrix& a, const Support& strategies) {
  const Index first = strategies[0];
  IntegerMatrix form(std::ssize(strategies) - 1, std::ssize(strategies) - 1);
  const auto half = [&](Index i, Index j) {
    return a(i, first) + a(first, j) - a(i, j) - a(first, first);
  };
  for (Index i = 0; i < form.rows; ++i) {
    for (Index j = 0; j < form.rows; ++j)
      form(i, j) =
          half(strategies[i + 1], strategies[j + 1]) + half(strategies[j + 1], strategies[i + 1]);
  }
  return form;
}

/// Whether the form is positive for every z ≠ 0 whose entries after the first `free` are not
/// negative. The free part must be definite, and what is left strictly copositive. The least value
/// of that on the simplex is at some equaliser, so those are tried. None if the budget runs out.
std::optional<bool> is_positive_on_cone(IntegerMatrix form, Index free, Budget& budget) {
  Integer previous = 1;
  for (Index k = 0; k < free; ++k) {
    if (form(k, k) <= 0) return false;
    form.eliminate(k, k, previous);
    previous = form(k, k);
  }
  Support rest = strategies_up_to(form.rows);
  rest.erase(rest.begin(), rest.begin() + free);
  Support face;
  for (Subsets faces(rest); faces.next(face);) {
    if (budget.exhausted()) return std::nullopt;
    const Equaliser lowest(form, face, face, budget);
    if (!lowest.weights.empty() && earnings(form, lowest.weights)[face[0]] <= 0) return false;
  }
  return true;
}

/// The replicator's Jacobian within the support, in its shares after the first:
/// xᵢ(Aᵢⱼ − (xᵀA)ⱼ), less the same for the first strategy.
Matrix face_jacobian(const IntegerMatrix& a, const Support& support,
                     const std::vector<Integer>& weights, const Integer& total,
                     const Fraction& unit) {
  Matrix jacobian(std::ssize(support) - 1, std::ssize(support) - 1);
  for (Index j = 0; j < jacobian.cols(); ++j) {
    const auto change = [&](Index i) { return a(i, support[j + 1]) - a(i, support[0]); };
    Integer mean;
    for (const Index i : support) mean += weights[i] * change(i);
    for (Index i = 0; i < jacobian.rows(); ++i) {
      jacobian(i, j) = to_double(
          unit * Fraction(weights[support[i + 1]] * (total * change(support[i + 1]) - mean),
                          total * total));
    }
  }
  return jacobian;
}

}  // namespace

RestPoint classify_rest_point(const IntegerMatrix& payoffs, const Fraction& unit,
                              const std::vector<Integer>& weights, Budget& budget) {
  const std::vector<Integer> earned = earnings(payoffs, weights);
  const Integer total = std::accumulate(weights.begin(), weights.end(), Integer());
  Support support = strategies_up_to(payoffs.rows);
  std::erase_if(support, [&](Index s) { return weights[s] == 0; });
  const Integer& own = earned[support[0]];
  const bool nash = *std::ranges::max_element(earned) == own;
  budget.spend(8 * payoffs.rows * std::ssize(support), total);

  // An unplayed strategy invades at the rate by which it earns more, which is known exactly.
  const Matrix jacobian = face_jacobian(payoffs, support, weights, total, unit);
  const ComplexVector inner = eigenvalues(jacobian);
  const double rounding = 1e-7 * jacobian.norm();
  Spectrum spectrum = Spectrum::cleaned(inner, 1e-6 * rounding);
  Support replies = support;
  for (Index s = 0; s < payoffs.rows; ++s) {
    if (weights[s] != 0) continue;
    spectrum.values.emplace_back(to_double(unit * Fraction(earned[s] - own, total)));
    if (earned[s] == own) replies.push_back(s);
  }

  const IntegerMatrix form = invasion_form(payoffs, replies);
  const std::optional<bool> ess =
      nash ? is_positive_on_cone(form, std::ssize(support) - 1, budget) : false;
  const double growth = inner.size() > 0 ? inner[0].real() : -kInfinity;
  const bool ties = replies.size() > support.size();
  // Relative entropy is conserved where the form vanishes. In a triangle, a centre with no trace
  // has a conserved quantity too (Hofbauer 1981).
  const bool conserved =
      std::ranges::all_of(form.entries, &Integer::is_zero) ||
      (!ties && inner.size() == 2 && std::abs(jacobian.trace()) <= 1e-7 * rounding &&
       std::abs(inner[0].imag()) > rounding);
  const Stability stability = !nash || growth > rounding                     ? Stability::unstable
                              : ess == true || (!ties && growth < -rounding) ? Stability::attracting
                              : conserved                                    ? Stability::neutral
                                                                             : Stability::undecided;
  auto [fractions, point] = exact_shares(normalised(weights));
  return {std::move(point), std::move(fractions), nash, ess ? verdict_of(*ess) : Verdict::undecided,
          stability,        std::move(spectrum)};
}

}  // namespace saddle
