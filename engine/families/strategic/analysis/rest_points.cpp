#include "engine/families/strategic/analysis/rest_points.h"

#include <set>

#include "engine/families/strategic/analysis/equaliser.h"
#include "engine/families/strategic/analysis/polytope.h"
#include "engine/families/strategic/analysis/rest_stability.h"

namespace saddle {
namespace {

/// Enough for every support of 12 strategies.
constexpr double kRestBudget = 5e6;
constexpr std::size_t kMaxRestPoints = 1000;

using Shares = std::vector<Fraction>;
using Corners = std::set<Shares, std::greater<>>;

std::vector<Vector> in_numbers(const Corners& corners) {
  std::vector<Vector> points;
  for (const Shares& corner : corners) points.push_back(exact_shares(corner).values);
  return points;
}

/// A convex set of rest points, in which all the strategies of a support earn the same.
struct Continuum {
  Support support;
  Corners corners;

  /// Whether its corners between them play the whole support. If not, it belongs to a smaller one.
  bool fills_support() const {
    return corners.size() > 1 && std::ranges::all_of(support, [&](Index s) {
             return std::ranges::any_of(corners, [&](const Shares& x) { return x[s] > 0; });
           });
  }
};

Task find_corners(const IntegerMatrix& payoffs, Continuum& continuum, Budget& budget) {
  Support part;
  for (Subsets parts(continuum.support); parts.next(part) && !budget.exhausted();) {
    const Equaliser corner(payoffs, continuum.support, part, budget);
    if (!corner.weights.empty()) continuum.corners.insert(normalised(corner.weights));
    co_yield 0;
  }
}

/// The Nash part of a continuum has as corners those vertices of the best-reply polytope at which
/// nothing else is played and the whole support replies best.
RestSet rest_set_of(const Continuum& continuum, const Vertices& vertices, Index n) {
  Labels needed;
  for (Index s = 0; s < n; ++s) needed.set(std::ranges::contains(continuum.support, s) ? n + s : s);
  Corners nash;
  for (const auto& [labels, x] : vertices) {
    if ((needed & ~labels).none()) nash.insert(normalised(x));
  }
  const Extent extent = nash.empty()                ? Extent::none
                        : nash == continuum.corners ? Extent::all
                                                    : Extent::part;
  return {in_numbers(continuum.corners), extent, in_numbers(nash)};
}

}  // namespace

Task find_rest_points(const ExactGame& game, StrategicFindings& findings) {
  const IntegerMatrix& payoffs = game.payoffs[0];
  Budget budget(kRestBudget);
  std::vector<RestPoint> points;
  std::vector<Continuum> continua;
  Support support;
  bool more = true;
  for (Subsets supports(strategies_up_to(payoffs.rows));
       (more = supports.next(support)) && !budget.exhausted() && points.size() < kMaxRestPoints;) {
    const Equaliser rest(payoffs, support, support, budget);
    if (!rest.weights.empty())
      points.push_back(classify_rest_point(payoffs, game.scales[0].unit, rest.weights, budget));
    co_yield budget.used();
    if (rest.count != Equaliser::Count::many) continue;
    Continuum continuum{support};
    for (Task corners = find_corners(payoffs, continuum, budget); corners.resume();)
      co_yield budget.used();
    if (!continuum.fills_support() || budget.exhausted()) continue;
    std::erase_if(continua, [&](const Continuum& face) {
      return std::ranges::includes(continuum.corners, face.corners, std::greater());
    });
    continua.push_back(std::move(continuum));
  }

  Vertices vertices;
  Budget walk_budget(continua.empty() ? -1 : kRestBudget);
  Polytope polytope(payoffs, 0, static_cast<int>(payoffs.rows));
  for (Task walk = polytope.enumerate(vertices, walk_budget); walk.resume();)
    co_yield budget.used();
  std::vector<RestSet> sets;
  for (const Continuum& continuum : continua) {
    sets.push_back(rest_set_of(continuum, vertices, payoffs.rows));
    if (walk_budget.exhausted()) sets.back().nash = Extent::undecided;
  }
  findings.population = {std::move(points), std::move(sets), !more && !budget.exhausted()};
}

}  // namespace saddle
