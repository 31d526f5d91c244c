#include "engine/studies/convergence.h"

#include "engine/math/dense.h"

namespace saddle {
namespace {

/// Of some numbers that are not negative, passing over NaN.
Interval extremes(const double* first, Index stride, Index count) {
  using V = Simd<double>;
  V::Lanes low[2] = {V::splat(kInfinity), V::splat(kInfinity)};
  V::Lanes high[2] = {};
  for (Index k = 0; k < count; k += 4) {
    const auto at = [&](Index i) { return first[std::min(k + i, count - 1) * stride]; };
    for (int half = 0; half < 2; ++half) {
      const V::Lanes two{at(2 * half), at(2 * half + 1)};
      low[half] = two < low[half] ? two : low[half];
      high[half] = high[half] < two ? two : high[half];
    }
  }
  return {std::min({low[0][0], low[0][1], low[1][0], low[1][1]}),
          std::max({high[0][0], high[0][1], high[1][0], high[1][1]})};
}

}  // namespace

// Few stretches of a run hold the step at which the verdict changes, and bounds rule out the rest.
bool Convergence::read(const Lanes::Log& gauges, const Lanes::Entries& position) {
  const Index count = gauges.cols();
  if (count == 0) return false;
  if (steps_ == 0) {
    first_ = gauges.col(0);
    earlier_.setConstant(gauges.rows(), kWindow - 1, kInfinity);
  }
  Interval range = survey(gauges);
  for (Index k = 0; k < earlier_.cols(); ++k)
    range = {std::min(range.low, earlier_(0, k)), std::max(range.high, earlier_(0, k))};
  if (met_ > 0 ? !(range.high <= first_[0] / 2) : range.low <= ceiling()) {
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
    const Interval part = extremes(&gauges.coeffRef(0, k), gauges.outerStride(), end - k);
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
  const KnownZeros::Zero* const zero = zeros_->near(position);
  final_losses_ = zero != nullptr ? zero->losses : Vector();
}

Convergence::Stretch Convergence::means(const Lanes::Log& gauges, Index first,
                                        const Vector& values) const {
  const Index count = gauges.cols();
  Stretch each = Stretch::Zero(count + kWindow - 1);
  for (Index i = first; const double value : values) {
    double* to = each.data();
    for (const double earlier : earlier_.row(i)) *to++ += std::abs(earlier - value);
    const double* from = &gauges.coeffRef(i++, 0);
    for (const double* const end = to + count; to < end; from += gauges.outerStride())
      *to++ += std::abs(*from - value);
  }
  // Sums over two steps and then four, since a running sum would keep the rounding of a larger
  // past.
  const Stretch twos = each.head(count + 8) + each.tail(count + 8);
  const Stretch fours = twos.head(count + 4) + twos.segment(2, count + 4);
  return (fours.head(count) + fours.tail(count) + twos.tail(count)) * (1.0 / kWindow);
}

void Convergence::judge_each_step(const Lanes::Log& gauges, double least) {
  static const Vector zero = Vector::Zero(1);
  const Stretch distances = means(gauges, 1, final_losses_);
  const double near = 0.005 * (first_.segment(1, final_losses_.size()) - final_losses_).lpNorm<1>();
  const double most = ceiling();
  const double enough = zeros_ != nullptr ? 1e-4 * first_[0] : most;
  if (met_ == 0 && least > enough && !(distances < near).any()) return;
  const Stretch residuals = means(gauges, 0, zero);
  for (Index k = 0; k < residuals.size() && steps_ + k <= last_step(); ++k) {
    const bool is_met = residuals[k] <= enough || (residuals[k] <= most && distances[k] < near);
    if (is_met && met_ == 0) met_ = steps_ + k;
    if (!is_met && residuals[k] > first_[0] / 2) met_ = 0;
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
