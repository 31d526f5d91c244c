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

/// The nearest number with three significant digits. Gestures write these, to keep links short.
inline double three_digits(double x) {
  if (x == 0) return 0;
  const double places = 2 - std::floor(std::log10(std::abs(x)));
  const double scale = std::pow(10.0, std::abs(places));
  return places >= 0 ? std::round(x * scale) / scale : std::round(x / scale) * scale;
}

inline double three_decimals(double x) { return std::round(x * 1000) / 1000 + 0.0; }

}  // namespace saddle
