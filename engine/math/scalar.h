#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace saddle {

// Code that is generic in the scalar has no branch on a value, so that it can be traced and
// compiled.

inline bool differs(double a, double b) { return a != b; }
inline double choose(bool test, double yes, double no) { return test ? yes : no; }

/// Adding this rounds a small number to a whole one, which is left in the lowest bits.
inline constexpr double kRounder = 0x1.8p52;
/// 2ᵏ, from k + 1023 + `kRounder`.
inline double power_of_two(double biased) {
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(biased) << 52);
}

/// eˣ = 2ᵏeʳ with |r| ≤ ½ ln 2, and eʳ = (E + O)/(E − O). O/E interpolates tanh(r/2) at Chebyshev's
/// nodes, to 2·10⁻¹⁸. There is no table and no branch, so it runs in SIMD lanes.
template <class S>
struct ExponentialParts {
  /// k + `kBias`, for a k that is not yet whole, is what `power_of_two` takes.
  static constexpr double kBias = kRounder + 1023;

  /// Of 2ʸ, for y ≤ 0. It is 0 from 2⁻¹⁰²³ down.
  [[gnu::always_inline]] static ExponentialParts of_binary(S power) {
    using std::max;
    const S y = max(power, S(-1023));
    const S biased = y + kBias;
    return {biased, y - (biased - kBias), std::numbers::ln2};
  }

  /// With r = f·unit.
  [[gnu::always_inline]] ExponentialParts(S biased, S f, double unit)
      : scale(power_of_two(biased)) {
    const double u2 = unit * unit;
    const double constant = 1008.3268626600201 / (u2 * u2);
    const S square = f * f;
    even = (square + 112.03307494577514 / u2) * square + constant;
    odd = (0.03331713825569165 * unit * square + 14.002918195388142 / unit) * (square * f) +
          constant * unit / 2 * f;
  }

  S even;
  S odd;
  S scale;  ///< 2ᵏ
};

/// Right to 3 parts in 10¹⁶. It gives 0 below about 10⁻³⁰⁸, and ∞ above about 10³⁰⁸.
template <class S>
[[gnu::always_inline]] inline S exponential(S power) {
  using std::max, std::min;
  constexpr double bias = ExponentialParts<S>::kBias;
  const S x = min(max(power, S(-709)), S(710));
  const S biased = x * std::numbers::log2e + bias;
  const S k = biased - bias;
  const S r = (x - k * 0x1.62e42feep-1) - k * 0x1.a39ef35793c76p-33;
  const auto [even, odd, scale] = ExponentialParts<S>(biased, r, 1);
  return (1 + (odd + odd) / (even - odd)) * scale;
}

/// Σ aₖbₖ from first to last, an order that compiled code can follow. The count is not 0.
template <class A, class S>
S ordered_dot(const A* a, const S* b, std::ptrdiff_t count, std::ptrdiff_t a_stride = 1) {
  S sum = a[0] * b[0];
  for (std::ptrdiff_t k = 1; k < count; ++k) sum += a[k * a_stride] * b[k];
  return sum;
}

/// Kahan's compensated sum: adds to `sum`, and keeps in `lost` what rounding took.
template <class S>
void add_compensated(S& sum, S& lost, S term) {
  const S added = term - lost;
  const S next = sum + added;
  lost = (next - sum) - added;
  sum = next;
}

/// log(1 + eˣ), without overflow.
template <class S>
S softplus(S x) {
  return std::max(x, S(0)) + std::log1p(std::exp(-std::abs(x)));
}

/// Rounds x to the decimal place at which `size` has so many significant digits.
inline double rounded_beside(double x, double size, int digits) {
  if (size == 0) return 0;
  const double places = digits - 1 - std::floor(std::log10(std::abs(size)));
  const double scale = std::pow(10.0, std::abs(places));
  return (places >= 0 ? std::round(x * scale) / scale : std::round(x / scale) * scale) + 0.0;
}

/// The nearest number with three significant digits. Gestures write these, to keep links short.
inline double three_digits(double x) { return rounded_beside(x, x, 3); }

inline double three_decimals(double x) { return std::round(x * 1000) / 1000 + 0.0; }

}  // namespace saddle
