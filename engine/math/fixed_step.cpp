#include <array>

#include "engine/math/integrator.h"

namespace saddle {
namespace {

// The six-stage method of Blanes and Moan (2002). At equal cost its error is far below that of
// Yoshida's composition. Stages alternate between the two sides, and are symmetric about the last.
constexpr double kA1 = 0.0792036964311957;
constexpr double kA2 = 0.353172906049774;
constexpr double kA3 = -0.0420650803577195;
constexpr double kB1 = 0.209515106613362;
constexpr double kB2 = -0.143851773179818;
constexpr std::array kKicks{kA1, kB1, kA2, kB2, kA3, 0.5 - kB1 - kB2, 1 - 2 * (kA1 + kA2 + kA3)};

/// The integral of the parabola through values at the start, middle and end of a step h, over the
/// last share r of it.
auto last_part(const Matrix& values, double h, double r) {
  const double cubic = 2 * r * r * r / 3;
  return h * (cubic - r * r / 2) * values.col(0) + h * 2 * (r * r - cubic) * values.col(1) +
         h * (r - 1.5 * r * r + cubic) * values.col(2);
}

class FixedStep final : public Integrator {
 public:
  FixedStep(Map map, Rate rate, const Vector& start, double h, Integrand integrand)
      : map_(std::move(map)),
        rate_(std::move(rate)),
        integrand_(std::move(integrand)),
        h_(h),
        from_(start),
        to_(start),
        scratch_(start),
        from_rate_(start),
        to_rate_(start),
        values_(Matrix::Zero(integrand_.size, 3)),
        integrals_(Vector::Zero(integrand_.size)) {
    if (integrand_.size > 0) integrand_.at(start, values_.col(2));
  }

  std::unique_ptr<Integrator> clone() const override { return std::make_unique<FixedStep>(*this); }

  bool step() override {
    scratch_ = to_;
    map_(scratch_);
    if (!std::isfinite(scratch_.squaredNorm())) return false;
    from_.swap(to_);
    to_.swap(scratch_);
    ++steps_;
    if (integrand_.size > 0) integrate();
    return true;
  }

  double time() const override { return static_cast<double>(steps_) * h_; }

  void sample(double at, Vector& z, Vector& integrals) override {
    const double left = (time() - at) / h_;
    if (left == 0) z = to_;
    else interpolate(1 - left, z);
    integrals = integrals_ - last_part(values_, h_, left);
  }

 private:
  // Simpson's rule, of the same order as the interpolation.
  void integrate() {
    if (rate_) find_rates();
    values_.col(0) = values_.col(2);
    integrand_.at(to_, values_.col(2));
    interpolate(0.5, scratch_);
    integrand_.at(scratch_, values_.col(1));
    integrals_ += last_part(values_, h_, 1);
  }

  // Cubic Hermite interpolation where the rate is known, else linear.
  void interpolate(double s, Vector& z) {
    z = from_ + s * (to_ - from_);
    if (!rate_) return;
    find_rates();
    z += s * (1 - s) *
         ((1 - s) * (h_ * from_rate_ - (to_ - from_)) - s * (h_ * to_rate_ - (to_ - from_)));
  }

  void find_rates() {
    if (rates_at_ == steps_) return;
    if (rates_at_ == steps_ - 1) from_rate_.swap(to_rate_);
    else rate_(from_, from_rate_);
    rate_(to_, to_rate_);
    rates_at_ = steps_;
  }

  Map map_;
  Rate rate_;
  Integrand integrand_;
  double h_;
  Step steps_ = 0;
  Step rates_at_ = -2;
  Vector from_;
  Vector to_;
  Vector scratch_;
  Vector from_rate_;
  Vector to_rate_;
  Matrix values_;  // the integrand at the start, middle and end of the last step
  Vector integrals_;
};

}  // namespace

std::unique_ptr<Integrator> Integrator::splitting(Rate rate, Kick kick, const Vector& start,
                                                  double h, Integrand integrand) {
  const auto map = [kick = std::move(kick), h](View z) {
    constexpr int middle = kKicks.size() - 1;
    for (int i = 0; i <= 2 * middle; ++i) kick(i % 2, h * kKicks[middle - std::abs(i - middle)], z);
  };
  return std::make_unique<FixedStep>(map, std::move(rate), start, h, std::move(integrand));
}

std::unique_ptr<Integrator> Integrator::stepwise(Map map, const Vector& start, double h,
                                                 Integrand integrand) {
  return std::make_unique<FixedStep>(std::move(map), nullptr, start, h, std::move(integrand));
}

}  // namespace saddle
