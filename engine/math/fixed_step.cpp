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
constexpr std::array kStages{kA1, kB1, kA2, kB2, kA3, 0.5 - kB1 - kB2, 1 - 2 * (kA1 + kA2 + kA3)};

class FixedStep final : public Integrator {
 public:
  FixedStep(Map map, Rate rate, const Vector& start, double h)
      : map_(std::move(map)),
        rate_(std::move(rate)),
        h_(h),
        from_(start),
        to_(start),
        from_rate_(start),
        to_rate_(start) {}

  std::unique_ptr<Integrator> clone() const override { return std::make_unique<FixedStep>(*this); }

  bool step() override {
    from_ = to_;
    map_(to_);
    ++steps_;
    return std::isfinite(to_.squaredNorm());
  }

  double time() const override { return static_cast<double>(steps_) * h_; }

  void last_finite(View z) const override { z = from_; }

  // Cubic Hermite interpolation where the rate is known, else linear.
  void sample(double at, View z) override {
    const double s = 1 - (time() - at) / h_;
    z = from_ + s * (to_ - from_);
    if (!rate_) return;
    find_rates();
    z += s * (1 - s) *
         ((1 - s) * (h_ * from_rate_ - (to_ - from_)) - s * (h_ * to_rate_ - (to_ - from_)));
  }

 private:
  void find_rates() {
    if (rates_at_ == steps_) return;
    if (rates_at_ == steps_ - 1) from_rate_.swap(to_rate_);
    else rate_(from_, from_rate_);
    rate_(to_, to_rate_);
    rates_at_ = steps_;
  }

  Map map_;
  Rate rate_;
  double h_;
  Step steps_ = 0;
  Step rates_at_ = -2;
  Vector from_;
  Vector to_;
  Vector from_rate_;
  Vector to_rate_;
};

}  // namespace

std::unique_ptr<Integrator> Integrator::splitting(Rate rate, Kick kick, const Vector& start,
                                                  double h) {
  const auto map = [kick = std::move(kick), h](View z) {
    constexpr int middle = kStages.size() - 1;
    for (int i = 0; i <= 2 * middle; ++i)
      kick(i % 2, h * kStages[middle - std::abs(i - middle)], z);
  };
  return std::make_unique<FixedStep>(map, std::move(rate), start, h);
}

std::unique_ptr<Integrator> Integrator::stepwise(Map map, const Vector& start, double h) {
  return std::make_unique<FixedStep>(std::move(map), nullptr, start, h);
}

}  // namespace saddle
