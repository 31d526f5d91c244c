#pragma once

#include <array>

#include "engine/base/types.h"
#include "engine/math/scalar.h"

namespace saddle {

// The Gibbs maps that have closed forms, in any scalar. Their functions are those of `Space`.

/// The score of a strategy that is never played. No step can move it, and its exponential is 0.
inline constexpr double kMasked = -1e100;
/// Only that very number is a mask. A score that falls past it belongs to a run that is diverging.
auto is_played(const auto& score) { return differs(score, kMasked); }

template <class S>
struct SimplexMap {
  Index size;
  // Of the last `mirror`.
  const S* w = nullptr;
  const S* x = nullptr;
  S top_score = 0;
  S sum = 1;

  S top(const S* u) const {
    using std::max;
    S largest = u[0];
    for (Index i = 1; i < size; ++i) largest = max(largest, u[i]);
    return largest;
  }

  /// eˣ for x ≤ 0. Going by base 2 costs no more accuracy than the rounding of x itself. Where a
  /// branch is allowed, it saves the top score's weight, which is exactly 1.
  static S weight(S power) {
    if constexpr (std::is_same_v<S, double>) {
      if (power == 0) return 1;
    }
    const auto [even, odd, scale] = ExponentialParts<S>::of_binary(power * std::numbers::log2e);
    return (even + odd) / (even - odd) * scale;
  }

  void mirror(const S* scores, S* shares) {
    const S shift = top(scores);
    S total = -0.0;
    for (Index i = 0; i < size; ++i) total += shares[i] = weight(scores[i] - shift);
    const S scale = 1 / total;
    for (Index i = 0; i < size; ++i) shares[i] *= scale;
    *this = {size, scores, shares, shift, total};
  }

  void mirror_derivative(const S* v, S* out) const {
    const S mean = ordered_dot(x, v, size);
    for (Index i = 0; i < size; ++i) out[i] = x[i] * (v[i] - mean);
  }

  void descent(const S* u, S* xi) const {
    S total = -0.0;
    S count = -0.0;
    for (Index i = 0; i < size; ++i) {
      total += choose(is_played(w[i]), u[i], 0);
      count += choose(is_played(w[i]), 1, 0);
    }
    const S mean = total * (1 / count);
    for (Index i = 0; i < size; ++i) xi[i] = choose(is_played(w[i]), mean - u[i], 0);
  }
};

/// Scores a·(X, Y, Z) give the Bloch vector tanh|a|·a/|a|.
template <class S>
struct QubitMap {
  /// A traceless matrix: its first diagonal coordinate, and those off the diagonal.
  using Axis = std::array<S, 3>;

  Index size = 4;
  // Of the last `mirror`.
  Axis axis{};
  S mean = 0;
  S length = 0;
  S shrink = 1;

  S top(const S* u) const { return (u[0] + u[1]) / 2 + length_of(traceless(u)); }

  void mirror(const S* w, S* x) {
    axis = traceless(w);
    mean = (w[0] + w[1]) / 2;
    length = length_of(axis);
    const S half = half_tanh_over(length);
    shrink = 2 * half;
    write(0.5, [&](int k) { return half * axis[k]; }, x);
  }

  // Across the axis the Bloch vector moves by tanh|a|/|a|, and along it by 1 − tanh²|a|.
  void mirror_derivative(const S* v, S* out) const {
    const Axis push = traceless(v);
    const S radius = shrink * length;
    const S along = (1 - radius * radius - shrink) *
                    choose(1e-8 < length, dot(axis, push) / dot(axis, axis), 0);
    write(-0.0, [&](int k) { return (shrink * push[k] + along * axis[k]) / 2; }, out);
  }

  void descent(const S* u, S* xi) const {
    write(-0.0, [gains = traceless(u)](int k) { return -gains[k]; }, xi);
  }

 private:
  static Axis traceless(const S* u) { return {(u[0] - u[1]) / 2, u[2], u[3]}; }
  /// Writes the coordinates of a multiple of the identity plus an axis.
  static void write(double diagonal, const auto& entry, S* out) {
    const Axis part{entry(0), entry(1), entry(2)};
    out[0] = diagonal + part[0];
    out[1] = diagonal + -part[0];
    out[2] = part[1];
    out[3] = part[2];
  }
  static S dot(const Axis& a, const Axis& b) {
    return a[0] * b[0] + (a[1] * b[1] + a[2] * b[2]) / 2;
  }
  static S length_of(const Axis& a) {
    using std::sqrt;
    return sqrt(dot(a, a));
  }

  /// tanh(a)/2a = (1 − e⁻²ᵃ)/((1 + e⁻²ᵃ)2a). Multiplied out, it has one division, and nothing
  /// cancels.
  static S half_tanh_over(S length) {
    using std::max;
    const S a = max(length, S(1e-100));
    const auto [even, odd, scale] = ExponentialParts<S>::of_binary(-2 * std::numbers::log2e * a);
    const S less = 1 - scale;
    const S more = 1 + scale;
    return (even * less - odd * more) / (even * (more * (2 * a)) - odd * (less * (2 * a)));
  }
};

}  // namespace saddle
