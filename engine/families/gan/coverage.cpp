#include "engine/families/gan/coverage.h"

#include <algorithm>

namespace saddle {

Coverage coverage(const Mixture& data, const Eigen::Matrix2Xf& samples) {
  const double radius = data.good_radius();
  // Sorted by x, only a narrow strip of thousands of drawn points can be near a sample.
  std::vector<std::pair<double, double>> centres;
  for (const auto& centre : data.centres.colwise()) centres.emplace_back(centre.x(), centre.y());
  std::ranges::sort(centres);

  std::vector<Index> counts(centres.size());
  for (const auto& sample : samples.colwise()) {
    auto nearest = centres.end();
    double least = radius * radius;
    auto centre = std::ranges::lower_bound(centres, std::pair(sample.x() - radius, -kInfinity));
    for (; centre != centres.end() && centre->first <= sample.x() + radius; ++centre) {
      const double distance =
          Eigen::Vector2d(centre->first - sample.x(), centre->second - sample.y()).squaredNorm();
      if (!(distance <= least)) continue;
      least = distance;
      nearest = centre;
      if (!data.counts_modes) break;
    }
    if (nearest != centres.end()) ++counts[nearest - centres.begin()];
  }

  Coverage result;
  Index good = 0;
  for (const Index count : counts) {
    result.modes += 100 * count >= samples.cols() ? 1 : 0;
    good += count;
  }
  result.quality = static_cast<double>(good) / static_cast<double>(samples.cols());
  return result;
}

}  // namespace saddle
