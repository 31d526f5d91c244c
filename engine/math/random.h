#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include "engine/base/types.h"

namespace saddle {

/// What random numbers are drawn for. The values key the streams, so they never change.
enum class Purpose : std::uint8_t {
  game = 1,
  start = 2,
  weights = 3,
  batch = 4,
  noise = 5,
  display = 6,
  search = 7,
  plays = 8,
};

/// A stream that depends on its key alone, so that no number depends on what was drawn before, or
/// where. The standard library's distributions differ between platforms, hence these.
class Random {
 public:
  /// All of a key but the step.
  struct Path {
    std::uint64_t key;
  };
  static Path path_of(std::uint64_t seed, Purpose purpose, std::uint64_t path) {
    return {mix(mix(mix(seed + kGolden) + static_cast<std::uint64_t>(purpose)) + path)};
  }

  Random() = default;
  Random(Path path, std::uint64_t step) : state_(mix(path.key + step)) {}
  Random(std::uint64_t seed, Purpose purpose, std::uint64_t path = 0, std::uint64_t step = 0)
      : Random(path_of(seed, purpose, path), step) {}

  /// SplitMix64 (Steele, Lea and Flood 2014).
  std::uint64_t bits() { return mix(state_ += kGolden); }
  /// In the open interval (0, 1).
  double uniform() {
    return (static_cast<double>(static_cast<Step>(bits() >> 12)) + 0.5) * 0x1p-52;
  }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  Index below(Index count) { return static_cast<Index>(((bits() >> 32) * count) >> 32); }
  double normal() {
    const std::uint64_t word = bits();
    const double x = point_in_layer(word);
    if (is_inside(word, x)) [[likely]]
      return x;
    // By way of a copy, so that the state itself can stay in a register.
    Random copy = *this;
    const double drawn = copy.normal_at_edge(word);
    *this = copy;
    return drawn;
  }
  Vector normals(Index count);
  /// Fills each column with the first normal numbers of a stream, faster than one at a time.
  static void first_normals(
      std::span<const Random> streams,
      Eigen::Map<Matrix, 0, Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>> out);

 private:
  static constexpr std::uint64_t kGolden = 0x9e3779b97f4a7c15;

  static std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }
  // The ziggurat of Marsaglia and Tsang (2000): 256 layers of equal area under exp(−x²/2).
  static constexpr int kLayers = 256;
  static const std::array<double, kLayers + 1> kLayerWidths;
  static const std::array<double, kLayers + 1> kLayerHeights;
  static double point_in_layer(std::uint64_t word) {
    return static_cast<double>(static_cast<Step>(word) >> 11) * 0x1p-52 *
           kLayerWidths[word % kLayers];
  }
  /// Whether the point is under the layer above, and so under the curve.
  static bool is_inside(std::uint64_t word, double x) {
    return std::abs(x) < kLayerWidths[word % kLayers + 1];
  }
  double normal_at_edge(std::uint64_t word);
  double normal_tail();

  std::uint64_t state_ = 0;
};

}  // namespace saddle
