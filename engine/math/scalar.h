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

/// eˣ to within one unit in the last place, with no table, so that it runs in SIMD lanes.
///
/// eˣ = 2ᵏeʳ with |r| ≤ ½ ln 2. The polynomial is the Taylor series of (eʳ − 1 − r)/r², economised
/// by Chebyshev's method and summed by Estrin's. 2ᵏ is applied in halves, which cannot overflow.
template <class S>
[[gnu::always_inline]] inline S exponential(S power) {
  using std::max, std::min;
  const S x = min(max(power, S(-746)), S(710));
  const S k = (x * std::numbers::log2e + kRounder) - kRounder;
  const S r = (x - k * 0x1.62e42feep-1) - k * 0x1.a39ef35793c76p-33;
  const S r2 = r * r;
  const S r4 = r2 * r2;
  const S low = (0.5000000000000001 + r * 0.1666666666666667) +
                r2 * (0.04166666666662413 + r * 0.008333333333326136);
  const S middle = (0.001388888891721154 + r * 0.00019841269874817515) +
                   r2 * (2.4801521299750923e-05 + r * 2.75572554044176e-06);
  const S high = 2.7620086491464514e-07 + r * 2.510521516564936e-08;
  const S half = k * 0.5 + (kRounder + 1023);
  const S rest = (k - half) + 2 * (kRounder + 1023);
  return (1 + (r + r2 * (low + r4 * (middle + r4 * high)))) * power_of_two(half) *
         power_of_two(rest);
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
