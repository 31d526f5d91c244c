#pragma once

#include <functional>
#include <memory>

#include "engine/base/types.h"

namespace saddle {

/// Solves ż = f(z) on steps of its own choosing and interpolates between them, so that the
/// solution does not depend on when it is looked at.
class Integrator {
 public:
  using Rate = std::function<void(const ConstView& z, View rate)>;
  /// Advances one half of a separable system by h, the other half held still.
  using Kick = std::function<void(int side, double h, View z)>;
  /// A stretch in which a field that jumps is smooth. It lasts while `margin` is not negative.
  struct Regime {
    Rate rate;
    std::function<double(const ConstView& z)> margin;
  };
  /// The regime that begins at z. It may move z back onto an edge that rounding has taken it past.
  using RegimeAt = std::function<Regime(Vector& z)>;
  /// Functions of z whose integrals over time are wanted too.
  struct Integrand {
    Index size = 0;
    Rate at;
  };

  /// Dormand–Prince 8(5, 3), holding the error of each step to a tolerance. That is a share of
  /// each coordinate's size plus the `unit`.
  static std::unique_ptr<Integrator> adaptive(Rate rate, const Vector& start, double first_step,
                                              double tolerance, Integrand integrand,
                                              double unit = 1);
  /// Fourth-order and symplectic: orbits neither drift in nor out, however long they run.
  static std::unique_ptr<Integrator> splitting(Rate rate, Kick kick, const Vector& start, double h,
                                               Integrand integrand);
  /// Adaptive within each regime, and begun again where the next one begins.
  static std::unique_ptr<Integrator> switching(RegimeAt regime_at, const Vector& start,
                                               double first_step, double tolerance,
                                               Integrand integrand);

  virtual ~Integrator() = default;
  virtual std::unique_ptr<Integrator> clone() const = 0;

  /// Takes one step. Returns false, and stays where it was, if the solution stops being finite.
  virtual bool step() = 0;
  /// The length that its steps do not stay below for long, or 0 if they can shrink without end.
  virtual double least_step() const { return 0; }
  /// Where the last step ended.
  virtual double time() const = 0;
  /// The solution, and the integrals since the start, at a time within the last step. After a step
  /// has failed, only `time()` will do.
  virtual void sample(double time, Vector& z, Vector& integrals) = 0;
};

/// Owns an integrator and copies with it.
class OwnedIntegrator {
 public:
  explicit OwnedIntegrator(std::unique_ptr<Integrator> owned = nullptr)
      : owned_(std::move(owned)) {}
  OwnedIntegrator(const OwnedIntegrator& other) : owned_(other->clone()) {}
  OwnedIntegrator& operator=(OwnedIntegrator&&) = default;
  Integrator* operator->() const { return owned_.get(); }

 private:
  std::unique_ptr<Integrator> owned_;
};

}  // namespace saddle
