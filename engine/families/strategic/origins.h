#pragma once

#include <numeric>
#include <vector>

#include "engine/base/types.h"

namespace saddle {

/// In place of an index, for something that was not there before.
inline constexpr int kNew = -1;

/// Where a player of a reshaped game comes from.
struct Origin {
  int player = kNew;
  /// For each of its strategies or basis states, the index that it had before.
  std::vector<Index> parts;

  /// A player who keeps the first of the parts that it `had`, and has `count` of them now.
  static Origin resized(int player, Index had, Index count) {
    Origin origin{player, std::vector<Index>(count, kNew)};
    std::iota(origin.parts.begin(), origin.parts.begin() + std::min(had, count), 0);
    return origin;
  }

  Index size() const { return std::ssize(parts); }
  bool operator==(const Origin&) const = default;
};
using Origins = std::vector<Origin>;

/// The players of a game whose sizes go from `had` to `counts`.
inline Origins resized_origins(const std::vector<Index>& had, const std::vector<Index>& counts) {
  Origins origins;
  for (int i = 0; i < std::ssize(counts); ++i) {
    origins.push_back(i < std::ssize(had) ? Origin::resized(i, had[i], counts[i])
                                          : Origin::resized(kNew, 0, counts[i]));
  }
  return origins;
}

inline std::vector<Index> sizes_of(const Origins& origins) {
  std::vector<Index> sizes;
  for (const Origin& origin : origins) sizes.push_back(origin.size());
  return sizes;
}

}  // namespace saddle
