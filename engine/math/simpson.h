#pragma once

#include "engine/math/integrator.h"

namespace saddle {

/// The integrals of an integrand along an integrator's steps, by Simpson's rule.
class SimpsonSums {
  /// The integral of the parabola through the step's three values, over its last share r.
  auto last_part(double h, double r) const {
    const double cubic = 2 * r * r * r / 3;
    return h * (cubic - r * r / 2) * values_.col(0) + h * 2 * (r * r - cubic) * values_.col(1) +
           h * (r - 1.5 * r * r + cubic) * values_.col(2);
  }

 public:
  SimpsonSums(Integrator::Integrand integrand, const Vector& start)
      : integrand_(std::move(integrand)),
        values_(Matrix::Zero(integrand_.size, 3)),
        sums_(Vector::Zero(integrand_.size)) {
    if (wanted()) integrand_.at(start, values_.col(2));
  }

  bool wanted() const { return integrand_.size > 0; }

  void add_step(double h, const Vector& middle, const Vector& end) {
    values_.col(0) = values_.col(2);
    integrand_.at(end, values_.col(2));
    integrand_.at(middle, values_.col(1));
    sums_ += last_part(h, 1);
  }

  /// The sums without the last share r of the last step, whose length was h.
  void without_last(double h, double r, Vector& sums) const { sums = sums_ - last_part(h, r); }

 private:
  Integrator::Integrand integrand_;
  Matrix values_;  // the integrand at the start, middle and end of the last step
  Vector sums_;
};

}  // namespace saddle
