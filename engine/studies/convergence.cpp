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
  for (; count > 1; count -= 2, squares += 2 * stride) take(V::Lanes{squares[0], squares[stride]});
  if (count == 1) take(V::splat(*squares));
  return {std::sqrt(std::min(low[0], low[1])), std::sqrt(std::max(high[0], high[1]))};
}

/// The mean of each ten numbers in a row. A running sum would keep the rounding of a larger past.
template <class Stretch>
Stretch means_of_ten(const Stretch& each) {
  const Stretch twos = each.head(each.size() - 1) + each.tail(each.size() - 1);
  const Stretch fours = twos.head(twos.size() - 2) + twos.tail(twos.size() - 2);
  const Index count = each.size() - 9;
  return (fours.head(count) + fours.segment(4, count) + twos.tail(count)) * 0.1;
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
  if (met_ > 0 ? insisted_ || !(range.high <= first_[0] / 2) : range.low <= ceiling()) {
    seek_final_losses(range.low, position);
    judge_each_step(gauges, range.low);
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
  for (using V = Simd<double>; left > 1; left -= 2, from += 2 * stride, to += 2) {
    const V::Lanes apart = V::Lanes{from[0], from[stride]} - value;
    V::store(to, V::load(to) + (apart < -apart ? -apart : apart));
  }
  if (left == 1) *to += std::abs(*from - value);
}

void Convergence::judge_each_step(const Lanes::Log& gauges, double least) {
  Stretch each = Stretch::Zero(kWindow - 1 + gauges.cols());
  for (Index i = 0; i < final_losses_.size(); ++i)
    add_distances(gauges, 1 + i, final_losses_[i], each);
  const Stretch distances = means_of_ten(each);
  const double near = 0.005 * (first_.segment(1, final_losses_.size()) - final_losses_).lpNorm<1>();
  const double most = ceiling();
  const double enough = zeros_ != nullptr ? 1e-4 * first_[0] : most;
  if (met_ == 0 && least > enough && distances.minCoeff() >= near) return;
  add_distances(gauges, 0, 0, each.setZero());
  const Stretch residuals = means_of_ten(each = each.sqrt());
  for (Index k = 0; k < residuals.size() && steps_ + k <= last_step(); ++k) {
    const bool is_met = residuals[k] <= enough || (residuals[k] <= most && distances[k] < near);
    if (is_met && met_ == 0) met_ = steps_ + k;
    if (!is_met && (insisted_ || residuals[k] > first_[0] / 2)) met_ = 0;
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
