#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace saddle {

/// The median of some numbers, and a band that holds the middle 80% of them.
struct Spread {
  double low;
  double median;
  double high;

  /// There is at least one, and none is NaN. Quantiles are interpolated.
  static Spread of(std::vector<double> values) {
    const auto quantile = [&](double share) {
      const double place = share * static_cast<double>(values.size() - 1);
      const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
      std::ranges::nth_element(values, below);
      if (place == std::floor(place) || std::isinf(*below)) return *below;
      return *below +
             (place - std::floor(place)) * (*std::min_element(below + 1, values.end()) - *below);
    };
    return {quantile(0.1), quantile(0.5), quantile(0.9)};
  }
};

}  // namespace saddle
