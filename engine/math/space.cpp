#include "engine/math/space.h"

#include "engine/math/qubit.h"
#include "engine/math/simplex.h"

namespace saddle {

std::unique_ptr<Space> Space::simplex(Index dimension) {
  return std::make_unique<Simplex>(dimension);
}

std::unique_ptr<Space> Space::density_matrices(Index dimension) {
  if (dimension == 2) return std::make_unique<Qubit>();
  return std::make_unique<DensityMatrices>(dimension);
}

Vector Space::identity() const {
  Vector identity = Vector::Zero(size_);
  identity.head(dimension_).setOnes();
  return identity;
}

Vector Space::apply(const Function& f, const ConstView& x) {
  Vector out(size_);
  change_spectrum([&](View values) { values = values.unaryExpr(f); }, x.data(), out.data());
  return out;
}

double Space::nearest(const ConstView& values, double target) {
  return *std::ranges::min_element(values, {},
                                   [=](double value) { return std::abs(value - target); });
}

double Space::entropy_of(const ConstView& values) {
  double sum = 0;
  for (const double p : values) sum -= p > 0 ? p * std::log(p) : 0;
  return sum;
}

}  // namespace saddle
