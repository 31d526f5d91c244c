#include "engine/math/exponential.h"

#include <numbers>

namespace saddle {
namespace {

/// Within this norm, the Taylor series to degree 15 is right to rounding.
constexpr double kSeriesReach = 0.68;

constexpr auto kInverseFactorials = [] {
  std::array<double, 16> terms{1};
  for (int k = 1; k < 16; ++k) terms[k] = terms[k - 1] / k;
  return terms;
}();

}  // namespace

NormalisedExponential::NormalisedExponential(Index n)
    : n_(n), left_(n, 2 * n), right_(2 * n, n), sum_(Square::Zero(n, right_.columns())) {
  powers_.fill(sum_);
}

void NormalisedExponential::set_right(const Square& matrix) {
  const Index n = n_;
  const Index width = matrix.cols();
  const Index stride = right_.stride();
  const double* __restrict from = matrix.data();
  double* __restrict to = right_.at(0);
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j < n; ++j)
      to[i * stride + j] = to[(n + j) * stride + i] = from[i * width + j];
  }
}

void NormalisedExponential::set_left(const Square& matrix, double scale) {
  const Index n = n_;
  const Index width = matrix.cols();
  const double* __restrict from = matrix.data();
  double* __restrict to = left_.data();
  for (Index i = 0; i < n; ++i, to += 2 * n) {
    for (Index j = 0; j < n; ++j) {
      to[j] = scale / 2 * (from[i * width + j] + from[j * width + i]);
      to[n + j] = scale / 2 * (from[i * width + j] - from[j * width + i]);
    }
  }
}

void NormalisedExponential::multiply_into(Square& out) {
  multiply(
      Strided<double>{left_.data(), 2 * n_, 1}, n_, right_,
      [to = out.data(), width = out.cols()](Index row, Index column, Simd<double>::Lanes lanes) {
        Simd<double>::store(to + row * width + column, lanes);
      });
}

void NormalisedExponential::compute(const double* scores, double* state) {
  const int squarings = load(scores);
  sum_series();
  // Dividing by the trace at each squaring keeps it from overflowing.
  traces_.clear();
  for (int k = 0; k < squarings; ++k) {
    const double trace = traces_.emplace_back(sum_.trace());
    set_left(sum_, 1 / (trace * trace));
    set_right(sum_);
    multiply_into(sum_);
  }
  const double total = traces_.emplace_back(sum_.trace());
  const double weight = 1 / (std::numbers::sqrt2 * total);
  double* pair = state + n_;
  for (Index j = 0; j < n_; ++j) {
    state[j] = sum_(j, j) / total;
    for (Index i = 0; i < j; ++i) {
      *pair++ = weight * (sum_(i, j) + sum_(j, i));
      *pair++ = weight * (sum_(i, j) - sum_(j, i));
    }
  }
}

int NormalisedExponential::load(const double* scores) {
  const auto all = Vector::Map(scores, n_ * n_);
  const double mean = mean_ = all.head(n_).mean();
  const double norm = std::sqrt((all.head(n_).array() - mean).square().sum() +
                                all.tail(n_ * n_ - n_).squaredNorm());
  int squarings = 0;
  std::frexp(norm / kSeriesReach, &squarings);
  squarings = std::clamp(squarings, 0, 600);
  const double scale = std::ldexp(1.0, -squarings);

  Square& x = powers_[0];
  const double* pair = scores + n_;
  for (Index j = 0; j < n_; ++j) {
    x(j, j) = scale * (scores[j] - mean);
    for (Index i = 0; i < j; ++i, pair += 2) {
      x(i, j) = scale * (std::numbers::sqrt2 / 2) * (pair[0] + pair[1]);
      x(j, i) = scale * (std::numbers::sqrt2 / 2) * (pair[0] - pair[1]);
    }
  }
  return squarings;
}

// Paterson and Stockmeyer: Horner's rule in X⁴, on cubics in X.
void NormalisedExponential::sum_series() {
  const auto& [x, x2, x3, x4] = powers_;
  set_left(x);
  for (int k = 1; k < 4; ++k) {
    set_right(powers_[k - 1]);
    multiply_into(powers_[k]);
  }
  set_left(x4);
  sum_.setZero();
  for (int k = 12; k >= 0; k -= 4) {
    sum_ += kInverseFactorials[k + 1] * x + kInverseFactorials[k + 2] * x2 +
            kInverseFactorials[k + 3] * x3;
    sum_.diagonal().array() += kInverseFactorials[k];
    if (k == 0) break;
    set_right(sum_);
    multiply_into(sum_);
  }
}

double NormalisedExponential::log_trace() const {
  double sum = 0;
  for (const double size : traces_) sum = 2 * sum + std::log(size);
  return sum + mean_;
}

}  // namespace saddle
