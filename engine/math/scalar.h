#pragma once

#include <algorithm>
#include <cmath>

namespace saddle {

template <class S>
S sigmoid(S x) {
  return 1 / (1 + std::exp(-x));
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
