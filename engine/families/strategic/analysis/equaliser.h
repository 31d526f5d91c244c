#pragma once

#include "engine/families/strategic/analysis/exact_game.h"

namespace saddle {

/// Some strategies, in rising order.
using Support = std::vector<Index>;

/// Steps through the subsets of a set, smallest first.
class Subsets {
 public:
  explicit Subsets(Support all) : all_(std::move(all)), chosen_(all_.size()) {}
  /// Writes the next subset that is not empty. Returns false after the last.
  bool next(Support& subset);

 private:
  Support all_;
  std::vector<char> chosen_;
};

Support strategies_up_to(Index count);

/// The mixtures of some strategies against which some others all earn the same.
struct Equaliser {
  enum class Count : std::uint8_t { none, one, many };

  Equaliser(const IntegerMatrix& payoffs, const Support& earners, const Support& played,
            Budget& budget);

  Count count;
  /// If there is one, and each strategy played has a positive share in it: weights for all
  /// strategies, in proportion to the shares. Otherwise empty.
  std::vector<Integer> weights;
};

/// What each strategy earns against some weights.
std::vector<Integer> earnings(const IntegerMatrix& payoffs, const std::vector<Integer>& weights);

}  // namespace saddle
