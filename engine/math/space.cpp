#include "engine/math/space.h"

namespace saddle {

Vector Space::identity() const {
  Vector identity = Vector::Zero(size_);
  identity.head(dimension_).setOnes();
  return identity;
}

double Space::nearest(const ConstView& values, double target) {
  return *std::ranges::min_element(values, {},
                                   [=](double value) { return std::abs(value - target); });
}

double Space::entropy(const ConstView& x) {
  double sum = 0;
  for (const double p : spectrum(x)) sum -= p > 0 ? p * std::log(p) : 0;
  return sum;
}

}  // namespace saddle
