#include "engine/math/random.h"

#include <algorithm>

namespace saddle {
namespace {

constexpr double kTailStart = 3.6541528853610088;
constexpr double kLayerArea = 4.92867323399e-3;

double bell(double x) { return std::exp(-x * x / 2); }

}  // namespace

const std::array<double, Random::kLayers + 1> Random::kLayerWidths = [] {
  std::array<double, kLayers + 1> widths{kLayerArea / bell(kTailStart), kTailStart};
  for (int i = 2; i < kLayers; ++i) {
    widths[i] = std::sqrt(-2 * std::log(kLayerArea / widths[i - 1] + bell(widths[i - 1])));
  }
  return widths;
}();

const std::array<double, Random::kLayers + 1> Random::kLayerHeights = [] {
  std::array<double, kLayers + 1> heights{};
  std::ranges::transform(kLayerWidths, heights.begin(), bell);
  return heights;
}();

double Random::normal_at_edge(std::uint64_t word) {
  const auto layer = static_cast<int>(word % kLayers);
  const double x = point_in_layer(word);
  if (layer == 0) return std::copysign(normal_tail(), x);
  return uniform(kLayerHeights[layer], kLayerHeights[layer + 1]) < bell(x) ? x : normal();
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

// A call in the loop would push its counters out of the registers. So the few streams that meet an
// edge are noted, and drawn again afterwards.
void Random::first_normals(
    std::span<const Random> streams,
    Eigen::Map<Matrix, 0, Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>> out) {
  static std::vector<const Random*> hard;
  hard.resize(std::max<std::size_t>(hard.size(), out.size()));
  const Random** end = hard.data();
  for (Index row = 0; row < out.rows(); ++row) {
    double* to = &out(row, 0);
    const std::uint64_t skipped = row * kGolden;
#pragma GCC unroll 2
    for (const Random& stream : streams) {
      const std::uint64_t word = mix(stream.state_ + skipped + kGolden);
      const double x = point_in_layer(word);
      *to = x;
      if (!is_inside(word, x)) [[unlikely]]
        *end++ = &stream;
      to += out.outerStride();
    }
  }
  for (const Random* stream : std::span(hard.data(), end)) {
    for (Random again = *stream; double& value : out.col(stream - streams.data()))
      value = again.normal();
  }
}

}  // namespace saddle
