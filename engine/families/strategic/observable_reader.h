#pragma once

#include <functional>

#include "engine/formula/cells.h"

namespace saddle {

/// Makes an observable that has been checked. For five qubits a side that takes a while.
using ObservableBuilder = std::function<ComplexMatrix()>;

/// What an observable is read against.
struct ObservableContext {
  const std::vector<Index>& dimensions;
  const Parameters& parameters;
  std::uint64_t seed;
  std::vector<ComplexMatrix>&
      bases;     ///< Filled in if the observable is a classical game in named bases.
  bool& seeded;  ///< Set if it depends on the seed.
};

/// Checks a player's observable, in any of its forms.
ObservableBuilder read_observable(const Node& node, Index player, const ObservableContext& context);

}  // namespace saddle
