#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace saddle {

// Code that is generic in the scalar has no branch on a value, so that it can be traced and
// compiled.

inline double choose(bool test, double yes, double no) { return test ? yes : no; }

/// Adding this rounds a small number to a whole one, which is left in the lowest bits.
inline constexpr double kRounder = 0x1.8p52;
/// 2ᵏ, from k + 1023 + `kRounder`.
inline double power_of_two(double biased) {
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(biased) << 52);
}

/// eˣ = 2ᵏeʳ with |r| ≤ ½ ln 2, and eʳ is its Padé approximant of degree 6, (E + O)/(E − O). There
/// is no table and no branch, so it runs in SIMD lanes.
template <class S>
struct ExponentialParts {
  [[gnu::always_inline]] explicit ExponentialParts(S power) {
    using std::max, std::min;
    const S x = min(max(power, S(-709)), S(710));
    const S biased = x * std::numbers::log2e + (kRounder + 1023);
    const S k = biased - (kRounder + 1023);
    const S r = (x - k * 0x1.62e42feep-1) - k * 0x1.a39ef35793c76p-33;
    const S square = r * r;
    const S fourth = square * square;
    even = (square + 840) * fourth + (75600 * square + 665280);
    odd = (42 * r) * fourth + ((10080 * r) * square + 332640 * r);
    scale = power_of_two(biased);
  }

  S even;
  S odd;
  S scale;  ///< 2ᵏ
};

/// Right to 3 parts in 10¹⁶. It gives 0 below about 10⁻³⁰⁸, and ∞ above about 10³⁰⁸.
template <class S>
[[gnu::always_inline]] inline S exponential(S power) {
  const auto [even, odd, scale] = ExponentialParts<S>(power);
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
