#include <algorithm>
#include <cmath>

#include "engine/math/dense.h"
#include "engine/math/dormand_prince.h"
#include "engine/math/integrator.h"

namespace saddle {
namespace {

using namespace dormand_prince;

/// The integrals are solved for as further coordinates, on which nothing depends. They have a say
/// in the step, since z may move in a straight line while a function of it turns sharply.
class Adaptive final : public Integrator {
 public:
  Adaptive(Rate rate, const Vector& start, double first_step, double tolerance, Integrand integrand,
           double unit)
      : rate_(std::move(rate)),
        integrand_(std::move(integrand)),
        size_(start.size()),
        whole_(size_ + integrand_.size),
        tolerance_(tolerance),
        unit_(unit),
        next_h_(first_step),
        from_(Vector::Zero(whole_ + whole_ % 2)),
        to_(from_),
        stage_(from_),
        change_(from_),
        errors_(from_.size(), 2),
        slopes_(Matrix::Zero(from_.size(), kSlopes)),
        terms_(from_.size(), kDegree) {
    to_.head(size_) = start;
    find_slope(to_, kEnd);
  }

  std::unique_ptr<Integrator> clone() const override { return std::make_unique<Adaptive>(*this); }

  bool step() override {
    from_ = to_;
    slopes_.col(0) = slopes_.col(kEnd);
    interpolates_ = false;
    for (double most_growth = 6;; most_growth = 1) {
      h_ = std::min(next_h_, 1e300);
      if (time_ + h_ == time_) return false;
      const double error = attempt();
      // The error grows as h⁸. One that is not a number shrinks the step most.
      const double factor = 0.9 / std::sqrt(std::sqrt(std::sqrt(error)));
      next_h_ = h_ * (factor > 0.2 ? std::min(factor, most_growth) : 0.2);
      if (error <= 1) break;
    }
    if (!std::isfinite((from_ + change_).head(size_).squaredNorm())) return false;
    to_ += change_;
    time_ += h_;
    find_slope(to_, kEnd);
    return true;
  }

  double time() const override { return time_; }

  void sample(double at, Vector& z, Vector& integrals) override {
    if (at == time_) stage_ = to_;
    else interpolate(1 - (time_ - at) / h_);
    z = stage_.head(size_);
    integrals = stage_.segment(size_, integrand_.size);
  }

 private:
  using V = Simd<double>;
  static constexpr int kDegree = 7;

  void find_slope(const Vector& point, int index) {
    rate_(point.head(size_), slopes_.col(index).head(size_));
    // The second to fifth stages have no weight in any result.
    if (integrand_.size > 0 && (index == 0 || index > 4))
      integrand_.at(point.head(size_), slopes_.col(index).segment(size_, integrand_.size));
  }

  /// out = base + h·Σ weightₖ·slopeₖ over the first `Count` slopes, in the first `rows` rows.
  template <int Count>
  [[gnu::always_inline]] void combine(const Weights& weights, Index rows, const double* base,
                                      double* out) const {
    const Index stride = slopes_.rows();
    const double* const slopes = slopes_.data();
    for (Index i = 0; i < rows; i += V::kWidth) {
      V::Lanes sum{};
#pragma GCC unroll 16
      for (int k = 0; k < Count; ++k) {
        if (weights[k] != 0) sum += weights[k] * V::load(slopes + k * stride + i);
      }
      V::store(out + i, base != nullptr ? V::load(base + i) + h_ * sum : h_ * sum);
    }
  }

  template <int First, int Last>
  void find_stages() {
    combine<First>(kStages[First], size_, from_.data(), stage_.data());
    find_slope(stage_, First);
    if constexpr (First < Last) find_stages<First + 1, Last>();
  }

  /// Finds the change over a step of h. Returns its error as a share of what is allowed.
  double attempt() {
    find_stages<1, kEnd - 1>();
    combine<kEnd>(kStages[kEnd], whole_, nullptr, change_.data());
    combine<kEnd>(kFifthOrderError, whole_, nullptr, errors_.col(0).data());
    combine<kEnd>(kThirdOrderError, whole_, nullptr, errors_.col(1).data());
    Eigen::Array2d squares = Eigen::Array2d::Zero();
    for (Index i = 0; i < whole_; ++i) {
      // An integral's errors do not feed on each other, so it is allowed more.
      const double scale =
          i < size_ ? unit_ + std::max(std::abs(from_[i]), std::abs(from_[i] + change_[i]))
                    : 100 * (1 + std::abs(change_[i]));
      squares += (Eigen::Array2d(errors_(i, 0), errors_(i, 1)) / (tolerance_ * scale)).square();
    }
    const double blend = (squares[0] + 0.01 * squares[1]) * static_cast<double>(size_);
    return blend == 0 ? 0 : std::isinf(blend) ? kInfinity : squares[0] / std::sqrt(blend);
  }

  void find_polynomial() {
    find_stages<kEnd + 1, kSlopes - 1>();
    terms_.col(0) = change_;
    terms_.col(1) = h_ * slopes_.col(0) - change_;
    terms_.col(2) = 2 * change_ - h_ * (slopes_.col(0) + slopes_.col(kEnd));
    for (int k = 0; k < 4; ++k)
      combine<kSlopes>(kDenseTerms[k], whole_, nullptr, terms_.col(3 + k).data());
    interpolates_ = true;
  }

  /// Horner's rule, with the factors s and 1 − s in turn.
  void interpolate(double s) {
    if (!interpolates_) find_polynomial();
    for (Index i = 0; i < whole_; i += V::kWidth) {
      V::Lanes sum{};
      for (int k = kDegree - 1; k >= 0; --k)
        sum = (sum + V::load(&terms_(i, k))) * (k % 2 == 0 ? s : 1 - s);
      V::store(&stage_[i], V::load(&from_[i]) + sum);
    }
  }

  Rate rate_;
  Integrand integrand_;
  Index size_;
  Index whole_;
  double tolerance_;
  double unit_;
  double time_ = 0;
  double h_ = 0;
  double next_h_;
  bool interpolates_ = false;
  // Each holds z, then the integrals, padded to whole vectors.
  Vector from_;
  Vector to_;
  Vector stage_;
  Vector change_;
  Matrix errors_;
  Matrix slopes_;
  Matrix terms_;
};

}  // namespace

std::unique_ptr<Integrator> Integrator::adaptive(Rate rate, const Vector& start, double first_step,
                                                 double tolerance, Integrand integrand,
                                                 double unit) {
  return std::make_unique<Adaptive>(std::move(rate), start, first_step, tolerance,
                                    std::move(integrand), unit);
}

}  // namespace saddle
