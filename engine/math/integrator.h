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
  /// Advances z by one step of the fixed length.
  using Map = std::function<void(View z)>;
  /// Functions of z whose integrals over time are wanted too.
  struct Integrand {
    Index size = 0;
    Rate at;
  };

  /// Dormand–Prince 8(5, 3), holding the error of each step to a tolerance.
  static std::unique_ptr<Integrator> adaptive(Rate rate, const Vector& start, double first_step,
                                              double tolerance, Integrand integrand);
  /// Fourth-order and symplectic: orbits neither drift in nor out, however long they run.
  static std::unique_ptr<Integrator> splitting(Rate rate, Kick kick, const Vector& start, double h,
                                               Integrand integrand);
  /// First-order, for fields that jump.
  static std::unique_ptr<Integrator> stepwise(Map map, const Vector& start, double h,
                                              Integrand integrand);

  virtual ~Integrator() = default;
  virtual std::unique_ptr<Integrator> clone() const = 0;

  /// Takes one step. Returns false, and stays where it was, if the solution stops being finite.
  virtual bool step() = 0;
  /// Where the last step ended.
  virtual double time() const = 0;
  /// The solution, and the integrals since the start, at a time within the last step. After a step
  /// has failed, only `time()` will do.
  virtual void sample(double time, Vector& z, Vector& integrals) = 0;
};

}  // namespace saddle
