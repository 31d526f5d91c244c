#include <numeric>
#include <set>

#include "engine/analysis/polytope.h"
#include "engine/analysis/population.h"

namespace saddle {
namespace {

/// Enough for every support of 12 strategies.
constexpr double kRestBudget = 5e6;
constexpr std::size_t kMaxRestPoints = 1000;

using Shares = std::vector<Fraction>;
using Corners = std::set<Shares, std::greater<>>;

Json shares_json(const Shares& shares) {
  Json list = Json::array();
  for (const Fraction& share : shares) list.push_back(to_double(share));
  return list;
}

Json corners_json(const Corners& corners) {
  Json list = Json::array();
  for (const Shares& corner : corners) list.push_back(shares_json(corner));
  return list;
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
Json continuum_json(const Continuum& continuum, const Vertices& vertices, Index n) {
  Labels needed;
  for (Index s = 0; s < n; ++s) needed.set(std::ranges::contains(continuum.support, s) ? n + s : s);
  Corners nash;
  for (const auto& [labels, x] : vertices) {
    if ((needed & ~labels).none()) nash.insert(normalised(x));
  }
  return {{"corners", corners_json(continuum.corners)},
          {"nash", nash.empty()                ? "none"
                   : nash == continuum.corners ? "all"
                                               : "part"},
          {"nashCorners", corners_json(nash)}};
}

}  // namespace

bool Subsets::next(Support& subset) {
  if (!std::ranges::prev_permutation(chosen_).found) {
    const auto unused = std::ranges::find(chosen_, 0);
    if (unused == chosen_.end()) return false;
    *unused = 1;
  }
  subset.clear();
  for (std::size_t i = 0; i < all_.size(); ++i) {
    if (chosen_[i] != 0) subset.push_back(all_[i]);
  }
  return true;
}

Support strategies_up_to(Index count) {
  Support all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

// Gauss–Jordan on: the shares sum to 1, and each earner earns what the first does.
Equaliser::Equaliser(const IntegerMatrix& payoffs, const Support& earners, const Support& played,
                     Budget& budget) {
  const Index k = std::ssize(played);
  IntegerMatrix system(std::ssize(earners), k + 1);
  for (Index j = 0; j <= k; ++j) {
    system(0, j) = 1;
    for (Index i = 1; i < system.rows && j < k; ++i)
      system(i, j) = payoffs(earners[i], played[j]) - payoffs(earners[0], played[j]);
  }
  Integer previous = 1;
  std::vector<Index> pivots;
  const auto free_row = [&](Index column) {
    Index row = 0;
    while (row < system.rows && (system(row, column) == 0 || std::ranges::contains(pivots, row)))
      ++row;
    return row;
  };
  for (Index j = 0; j < k; ++j) {
    const Index row = free_row(j);
    if (row == system.rows) continue;
    system.eliminate(row, j, previous);
    previous = system(row, j);
    pivots.push_back(row);
  }
  budget.spend(20 + (std::ssize(pivots) + 1) * std::ssize(system.entries), previous);
  count = free_row(k) < system.rows ? Count::none
          : std::ssize(pivots) == k ? Count::one
                                    : Count::many;
  if (count != Count::one || std::ranges::any_of(pivots, [&](Index row) {
        return system(row, k).sign() != previous.sign();
      }))
    return;
  weights.resize(payoffs.columns);
  for (Index j = 0; j < k; ++j) weights[played[j]] = abs(system(pivots[j], k));
}

std::vector<Integer> earnings(const IntegerMatrix& payoffs, const std::vector<Integer>& weights) {
  std::vector<Integer> earned(payoffs.rows);
  for (Index j = 0; j < payoffs.columns; ++j) {
    for (Index i = 0; i < payoffs.rows && weights[j] != 0; ++i)
      earned[i] += payoffs(i, j) * weights[j];
  }
  return earned;
}

Task find_rest_points(const ExactGame& game, Json& findings) {
  const IntegerMatrix& payoffs = game.payoffs[0];
  Budget budget(kRestBudget);
  Json points = Json::array();
  std::vector<Continuum> continua;
  Support support;
  bool more = true;
  for (Subsets supports(strategies_up_to(payoffs.rows));
       (more = supports.next(support)) && !budget.exhausted() && points.size() < kMaxRestPoints;) {
    const Equaliser rest(payoffs, support, support, budget);
    if (!rest.weights.empty()) {
      const Shares shares = normalised(rest.weights);
      Json& point = points.emplace_back(
          Json{{"point", shares_json(shares)}, {"fractions", fractions_json(shares)}});
      point.update(classify_rest_point(payoffs, game.scales[0].unit, rest.weights, budget));
    }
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
  Json sets = Json::array();
  for (const Continuum& continuum : continua) {
    Json& set = sets.emplace_back(continuum_json(continuum, vertices, payoffs.rows));
    if (walk_budget.exhausted()) set["nash"] = "undecided";
  }
  findings.update({{"restPoints", points},
                   {"continua", sets},
                   {"complete", !more && !budget.exhausted()},
                   {"exact", game.exact}});
}

}  // namespace saddle
