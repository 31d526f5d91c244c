#include "engine/families/strategic/analysis/equaliser.h"

#include <numeric>

namespace saddle {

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

}  // namespace saddle
