#include <optional>

#include "engine/math/integrator.h"

namespace saddle {
namespace {

class Switching final : public Integrator {
 public:
  Switching(RegimeAt regime_at, Vector start, double first_step, double tolerance,
            Integrand integrand)
      : regime_at_(std::move(regime_at)),
        integrand_(std::move(integrand)),
        first_step_(first_step),
        tolerance_(tolerance),
        z_(std::move(start)),
        earlier_(Vector::Zero(integrand_.size)) {
    begin_regime();
  }

  std::unique_ptr<Integrator> clone() const override { return std::make_unique<Switching>(*this); }

  bool step() override {
    if (ended_) {
      sample(time(), z_, integrals_);
      earlier_ = integrals_;
      began_ += std::exchange(elapsed_, 0);
      begin_regime();
    }
    if (!smooth_->step()) return false;
    const std::optional<double> outside = time_outside({elapsed_, smooth_->time()});
    elapsed_ = outside ? time_of_leaving({elapsed_, *outside}) : smooth_->time();
    ended_ = outside.has_value();
    return true;
  }

  double time() const override { return began_ + elapsed_; }

  void sample(double at, Vector& z, Vector& integrals) override {
    smooth_->sample(at == time() ? elapsed_ : at - began_, z, integrals);
    integrals += earlier_;
  }

 private:
  void begin_regime() {
    regime_ = regime_at_(z_);
    smooth_ = OwnedIntegrator(adaptive(regime_.rate, z_, first_step_, tolerance_, integrand_));
    ended_ = false;
  }

  double margin_at(double elapsed) {
    smooth_->sample(elapsed, z_, integrals_);
    return regime_.margin(z_);
  }

  /// An early time in a step at which the margin is negative. A path may only graze the edge, so
  /// the lowest point of the parabola through each three looks is tried too.
  std::optional<double> time_outside(Interval step) {
    constexpr int looks = 8;
    const double stride = step.width() / looks;
    Eigen::Vector3d margins(kAbsent, kAbsent, margin_at(step.low));
    for (int look = 1; look <= looks; ++look) {
      const double now = look == looks ? step.high : step.low + look * stride;
      margins = {margins[1], margins[2], margin_at(now)};
      const double curvature = margins[0] - 2 * margins[1] + margins[2];
      const double vertex = (margins[0] - margins[2]) / (2 * curvature);
      const double lowest = now + (vertex - 1) * stride;
      if (curvature > 0 && std::abs(vertex) < 1 && margin_at(lowest) < 0) return lowest;
      if (margins[2] < 0) return now;
    }
    return std::nullopt;
  }

  /// By bisection, from just outside.
  double time_of_leaving(Interval bracket) {
    for (int halving = 0; halving < 48; ++halving)
      (margin_at(bracket.middle()) < 0 ? bracket.high : bracket.low) = bracket.middle();
    return bracket.high;
  }

  RegimeAt regime_at_;
  Integrand integrand_;
  double first_step_;
  double tolerance_;
  Regime regime_;
  OwnedIntegrator smooth_;
  double began_ = 0;
  double elapsed_ = 0;
  bool ended_ = false;
  Vector z_;
  Vector integrals_;
  Vector earlier_;  // the integrals over the regimes before this one
};

}  // namespace

std::unique_ptr<Integrator> Integrator::switching(RegimeAt regime_at, const Vector& start,
                                                  double first_step, double tolerance,
                                                  Integrand integrand) {
  return std::make_unique<Switching>(std::move(regime_at), start, first_step, tolerance,
                                     std::move(integrand));
}

}  // namespace saddle
