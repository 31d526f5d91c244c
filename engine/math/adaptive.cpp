#include <boost/numeric/odeint/stepper/generation/generation_controlled_runge_kutta.hpp>
#include <boost/numeric/odeint/stepper/generation/generation_dense_output_runge_kutta.hpp>
#include <boost/numeric/odeint/stepper/generation/generation_runge_kutta_dopri5.hpp>
#include <vector>

#include "engine/math/integrator.h"

namespace saddle {
namespace {

namespace odeint = boost::numeric::odeint;
using OdeState = std::vector<double>;
using DormandPrince = odeint::runge_kutta_dopri5<OdeState>;

auto mapped(const OdeState& z) { return Vector::Map(z.data(), std::ssize(z)); }
auto mapped(OdeState& z) { return Vector::Map(z.data(), std::ssize(z)); }

class Adaptive final : public Integrator {
 public:
  Adaptive(Rate rate, const Vector& start, double first_step, double tolerance)
      : rate_(std::move(rate)),
        stepper_(odeint::make_dense_output(tolerance, tolerance, DormandPrince())),
        sample_(start.begin(), start.end()),
        z_(start),
        slope_(start) {
    stepper_.initialize(sample_, 0.0, first_step);
  }

  std::unique_ptr<Integrator> clone() const override { return std::make_unique<Adaptive>(*this); }

  bool step() override {
    // Eigen's sums depend on alignment, which std::vector does not fix: the rate sees copies.
    const auto system = [this](const OdeState& z, OdeState& slope, double /*time*/) {
      z_ = mapped(z);
      rate_(z_, slope_);
      mapped(slope) = slope_;
    };
    before_ = stepper_.current_state();
    try {
      const auto [from, to] = stepper_.do_step(system);
      return to > from && std::isfinite(mapped(stepper_.current_state()).squaredNorm());
    } catch (const odeint::step_adjustment_error&) {
      return false;
    }
  }

  double time() const override { return stepper_.current_time(); }

  void last_finite(View z) const override { z = mapped(before_); }

  void sample(double at, View z) override {
    stepper_.calc_state(at, sample_);
    z = mapped(sample_);
  }

 private:
  Rate rate_;
  odeint::result_of::make_dense_output<DormandPrince>::type stepper_;
  OdeState sample_;
  OdeState before_;
  Vector z_;
  Vector slope_;
};

}  // namespace

std::unique_ptr<Integrator> Integrator::adaptive(Rate rate, const Vector& start, double first_step,
                                                 double tolerance) {
  return std::make_unique<Adaptive>(std::move(rate), start, first_step, tolerance);
}

}  // namespace saddle
