#include "engine/math/random.h"

#include <array>
#include <cmath>

namespace saddle {
namespace {

// The ziggurat of Marsaglia and Tsang (2000): 256 layers of equal area under exp(−x²/2).
constexpr int kLayers = 256;
constexpr double kTailStart = 3.6541528853610088;
constexpr double kLayerArea = 4.92867323399e-3;

double bell(double x) { return std::exp(-x * x / 2); }

const std::array<double, kLayers + 1> kLayerWidths = [] {
  std::array<double, kLayers + 1> widths{kLayerArea / bell(kTailStart), kTailStart};
  for (int i = 2; i < kLayers; ++i) {
    widths[i] = std::sqrt(-2 * std::log(kLayerArea / widths[i - 1] + bell(widths[i - 1])));
  }
  return widths;
}();

}  // namespace

double Random::normal() {
  for (;;) {
    const std::uint64_t word = bits();
    const auto layer = static_cast<int>(word % kLayers);
    const double x =
        static_cast<double>(static_cast<Step>(word) >> 11) * 0x1p-52 * kLayerWidths[layer];
    if (std::abs(x) < kLayerWidths[layer + 1]) return x;
    if (layer == 0) return std::copysign(normal_tail(), x);
    if (uniform(bell(kLayerWidths[layer]), bell(kLayerWidths[layer + 1])) < bell(x)) return x;
  }
}

double Random::normal_tail() {
  for (;;) {
    const double excess = -std::log(uniform()) / kTailStart;
    if (-2 * std::log(uniform()) > excess * excess) return kTailStart + excess;
  }
}

Vector Random::normals(Index count) {
  Vector values(count);
  for (double& value : values) value = normal();
  return values;
}

}  // namespace saddle
