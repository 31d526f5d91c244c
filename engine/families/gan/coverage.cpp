#include "engine/families/gan/coverage.h"

#include <algorithm>
#include <numbers>

namespace saddle {

Coverage coverage(const Mixture& data, const Eigen::Matrix2Xf& samples) {
  std::vector<Index> counts(data.centres.cols());
  for (const auto& sample : samples.colwise()) {
    Index nearest = 0;
    const double least =
        (data.centres.colwise() - sample.cast<double>()).colwise().squaredNorm().minCoeff(&nearest);
    if (least <= data.good_radius() * data.good_radius()) ++counts[nearest];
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

Divergence::Divergence(const Mixture& data)
    : low_(data.centres.rowwise().minCoeff().array() - data.good_radius()),
      size_(data.centres.rowwise().maxCoeff().array() + data.good_radius() - low_) {
  Random random(0, Purpose::display);
  Eigen::Matrix2Xf points(2, 8 * kCoverageSamples);
  for (auto point : points.colwise()) point = data.sample(random).cast<float>();
  real_ = shares_of(points);
}

Eigen::ArrayXd Divergence::shares_of(const Eigen::Matrix2Xf& points) const {
  Eigen::ArrayXd counts = Eigen::ArrayXd::Zero(kSide * kSide + 1);
  for (const auto& point : points.colwise()) {
    const Eigen::Array2d cell = ((point.cast<double>().array() - low_) / size_ * kSide).floor();
    const bool inside = (cell >= 0 && cell < kSide).all();
    ++counts[inside ? static_cast<Index>(cell.x() * kSide + cell.y()) : kSide * kSide];
  }
  return counts / static_cast<double>(points.cols());
}

double Divergence::of(const Eigen::Matrix2Xf& samples) const {
  const auto entropy = [](const Eigen::ArrayXd& p) { return -(p * p.max(1e-300).log()).sum(); };
  const Eigen::ArrayXd generated = shares_of(samples);
  return (entropy((real_ + generated) / 2) - (entropy(real_) + entropy(generated)) / 2) /
         std::numbers::ln2;
}

}  // namespace saddle
