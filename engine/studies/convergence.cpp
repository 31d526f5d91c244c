#include "engine/studies/convergence.h"

#include "engine/math/dense.h"

namespace saddle {
namespace {

/// The least and the greatest root of some squares, passing over NaN.
Interval extreme_roots(const double* squares, Index stride, Index count) {
  using V = Simd<double>;
  V::Lanes low = V::splat(kInfinity);
  V::Lanes high{};
  const auto take = [&](V::Lanes two) {
    low = two < low ? two : low;
    high = high < two ? two : high;
  };
#pragma GCC unroll 4
  for (; count > 1; count -= 2, squares += 2 * stride) take(V::Lanes{squares[0], squares[stride]});
  if (count == 1) take(V::splat(*squares));
  return {std::sqrt(std::min(low[0], low[1])), std::sqrt(std::max(high[0], high[1]))};
}

/// The mean of the ten numbers from here on. A running sum would keep the rounding of a larger
/// past.
double mean_of_ten(const double* first) {
  using V = Simd<double>;
  const auto two = [&](int k) { return V::load(first + k); };
  return V::sum((two(0) + two(2)) + (two(4) + two(6)) + two(8)) * 0.1;
}

}  // namespace

// Few stretches of a run hold the step at which the verdict changes, and bounds rule out the rest.
bool Convergence::read(const Lanes::Log& gauges, const Lanes::Entries& position) {
  const Index count = gauges.cols();
  if (count == 0) return false;
  if (steps_ == 0) {
    first_ = gauges.col(0);
    first_[0] = std::sqrt(first_[0]);
    earlier_.setConstant(gauges.rows(), kWindow - 1, kInfinity);
  }
  Interval range = survey(gauges);
  const Interval before = extreme_roots(earlier_.data(), earlier_.rows(), earlier_.cols());
  range = {std::min(range.low, before.low), std::max(range.high, before.high)};
  if (met_ > 0 ? may_lapse(range) : range.low <= ceiling()) {
    seek_final_losses(range.low, position);
    judge_each_step(gauges, range);
  }
  for (Index k = 0; k < earlier_.cols(); ++k) {
    const Index from = k + count - earlier_.cols();
    for (Index i = 0; i < earlier_.rows(); ++i)
      earlier_(i, k) = from < 0 ? earlier_(i, k + count) : gauges(i, from);
  }
  steps_ += count;
  return steps_ > last_step();
}

Interval Convergence::survey(const Lanes::Log& gauges) {
  Interval range{kInfinity, 0};
  for (Index k = 0; k < gauges.cols();) {
    const Step sixth = std::min<Step>(6 * (steps_ + k) / cutoff_, 6);
    const Step next = sixth == 6 ? steps_ + gauges.cols() : ((sixth + 1) * cutoff_ + 5) / 6;
    const Index end = std::min<Step>(next - steps_, gauges.cols());
    const Interval part = extreme_roots(&gauges.coeffRef(0, k), gauges.outerStride(), end - k);
    if (sixth < 6 && part.high < kInfinity) peaks_[sixth] = std::max(peaks_[sixth], part.high);
    range = {std::min(range.low, part.low), std::max(range.high, part.high)};
    k = end;
  }
  return range;
}

double Convergence::ceiling() const {
  if (zeros_ != nullptr) return first_[0] / 4;
  return std::max({1e-4 * first_[0], std::min(first_[0] / 4, 0.005 * width_), 1e-12 * width_});
}

void Convergence::seek_final_losses(double residual, const Lanes::Entries& position) {
  if (zeros_ == nullptr || !(residual < sought_at_ / 4)) return;
  sought_at_ = residual;
  if (!is_nearing(position)) {
    const KnownZeros::Zero* const zero = zeros_->near(position);
    fixed_point_ = zero != nullptr ? zero->w : Vector();
    final_losses_ = zero != nullptr ? zero->losses : Vector();
  }
  if (fixed_point_.size() > 0) distance_ = (position - fixed_point_).norm();
}

bool Convergence::is_nearing(const Lanes::Entries& position) const {
  return fixed_point_.size() > 0 && (position - fixed_point_).norm() <= distance_ / 2;
}

void Convergence::add_distances(const Lanes::Log& gauges, Index gauge, double value,
                                Stretch& sums) const {
  double* to = sums.data();
  for (Index k = 0; k < kWindow - 1; ++k) *to++ += std::abs(earlier_(gauge, k) - value);
  const double* from = &gauges.coeffRef(gauge, 0);
  const Index stride = gauges.outerStride();
  Index left = gauges.cols();
  using V = Simd<double>;
#pragma GCC unroll 4
  for (; left > 1; left -= 2, from += 2 * stride, to += 2) {
    const V::Lanes apart = V::Lanes{from[0], from[stride]} - value;
    V::store(to, V::load(to) + (apart < -apart ? -apart : apart));
  }
  if (left == 1) *to += std::abs(*from - value);
}

void Convergence::judge_each_step(const Lanes::Log& gauges, Interval range) {
  const Index count = gauges.cols();
  Stretch distances = Stretch::Zero(kWindow - 1 + count);
  double near = 0;
  for (Index i = 0; i < final_losses_.size(); ++i) {
    add_distances(gauges, 1 + i, final_losses_[i], distances);
    near += 0.005 * std::abs(first_[1 + i] - final_losses_[i]);
  }
  const double most = ceiling();
  const double enough = zeros_ != nullptr ? 1e-4 * first_[0] : most;
  const bool needs_losses = range.low > enough;
  if (met_ == 0 && needs_losses && distances.minCoeff() >= near) return;

  Stretch residuals(distances.size());
  for (Index k = 0, rooted = 0; k < count && steps_ + k <= last_step(); ++k) {
    if (met_ > 0 && !may_lapse(range)) return;
    const bool is_near = mean_of_ten(&distances[k]) < near;
    if (met_ == 0 && needs_losses && !is_near) continue;
    for (rooted = std::max(rooted, k); rooted < k + kWindow; ++rooted) {
      const Index step = rooted - (kWindow - 1);
      residuals[rooted] = std::sqrt(step < 0 ? earlier_(0, rooted) : gauges(0, step));
    }
    const double residual = mean_of_ten(&residuals[k]);
    const bool is_met = residual <= enough || (residual <= most && is_near);
    if (is_met && met_ == 0) met_ = steps_ + k;
    if (!is_met && (insisted_ || residual > first_[0] / 2)) met_ = 0;
  }
}

// The peaks of an orbit that wanders fall three times running too often for fewer to do.
Fate Convergence::fate() const {
  if (met_ > 0) return Fate::converged;
  const Eigen::Array4d ratios = peaks_.tail<4>() / peaks_.segment<4>(1);
  return (ratios < 0.997).all() && peaks_[5] < peaks_[0]   ? Fate::shrinking
         : (ratios > 1.003).all() && peaks_[5] > peaks_[0] ? Fate::growing
                                                           : Fate::undecided;
}

}  // namespace saddle
