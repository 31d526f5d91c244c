#include <array>

#include "engine/math/integrator.h"
#include "engine/math/simpson.h"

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

class Splitting final : public Integrator {
 public:
  Splitting(Rate rate, Kick kick, const Vector& start, double h, Integrand integrand)
      : kick_(std::move(kick)),
        rate_(std::move(rate)),
        integrals_(std::move(integrand), start),
        h_(h),
        from_(start),
        to_(start),
        scratch_(start),
        from_rate_(start),
        to_rate_(start) {}

  std::unique_ptr<Integrator> clone() const override { return std::make_unique<Splitting>(*this); }

  bool step() override {
    scratch_ = to_;
    constexpr int middle = kKicks.size() - 1;
    for (int i = 0; i <= 2 * middle; ++i)
      kick_(i % 2, h_ * kKicks[middle - std::abs(i - middle)], scratch_);
    if (!std::isfinite(scratch_.squaredNorm())) return false;
    from_.swap(to_);
    to_.swap(scratch_);
    ++steps_;
    if (!integrals_.wanted()) return true;
    interpolate(0.5, scratch_);
    integrals_.add_step(h_, scratch_, to_);
    return true;
  }

  double time() const override { return static_cast<double>(steps_) * h_; }

  void sample(double at, Vector& z, Vector& integrals) override {
    const double left = (time() - at) / h_;
    if (left == 0) z = to_;
    else interpolate(1 - left, z);
    integrals_.without_last(h_, left, integrals);
  }

 private:
  // Cubic Hermite interpolation, of the same order as the steps.
  void interpolate(double s, Vector& z) {
    z = from_ + s * (to_ - from_);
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

  Kick kick_;
  Rate rate_;
  SimpsonSums integrals_;
  double h_;
  Step steps_ = 0;
  Step rates_at_ = -2;
  Vector from_;
  Vector to_;
  Vector scratch_;
  Vector from_rate_;
  Vector to_rate_;
};

}  // namespace

std::unique_ptr<Integrator> Integrator::splitting(Rate rate, Kick kick, const Vector& start,
                                                  double h, Integrand integrand) {
  return std::make_unique<Splitting>(std::move(rate), std::move(kick), start, h,
                                     std::move(integrand));
}

}  // namespace saddle
