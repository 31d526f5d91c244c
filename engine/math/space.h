#pragma once

#include <functional>
#include <memory>

#include "engine/math/gibbs_maps.h"

namespace saddle {

/// One player's strategies: probability vectors, or density matrices in Hermitian coordinates.
/// Either way the first `dimension()` coordinates are the diagonal, and payoffs are dot products.
class Space {
 public:
  using Function = std::function<double(double)>;
  using Change = std::function<void(View)>;
  /// The divided difference (f(a) − f(b))/(a − b) of a function, which is f′(a) when a = b.
  using Slope = std::function<double(double, double)>;
  using LinearMap = std::function<Vector(const ConstView&)>;

  static std::unique_ptr<Space> simplex(Index dimension);
  static std::unique_ptr<Space> density_matrices(Index dimension);
  virtual ~Space() = default;

  Index dimension() const { return dimension_; }
  Index size() const { return size_; }
  Vector identity() const;
  Vector uniform() const { return identity() / static_cast<double>(dimension_); }
  /// −Tr x log x.
  virtual double entropy(const ConstView& x) { return entropy_of(spectrum(x)); }
  /// The regulariser h(x). Unless the space is `regularised`, it is minus the entropy.
  virtual double penalty(const ConstView& x) { return -entropy(x); }

  /// The mirror map x = argmax ⟨w, x⟩ − h(x), which for entropy is the Gibbs map exp(w)/Tr exp(w).
  /// The next four refer to its last w and x, which must stay in place. It and `descent` run in
  /// every step, often on four numbers, so they take bare pointers.
  virtual void mirror(const double* w, double* x) = 0;
  /// The eigenvalue of x that is nearest to a number.
  virtual double eigenvalue_near(double target) = 0;
  /// That maximum, h*(w). For entropy it is log Tr exp(w).
  virtual double conjugate() const = 0;
  /// The derivative of the mirror map, which is symmetric, times v.
  virtual void mirror_derivative(const double* v, double* out) = 0;
  /// Minus the gains u, without their multiple of the identity, which moves no strategy.
  virtual void descent(const double* u, double* xi) const = 0;
  /// The traceless scores that the mirror map takes to x.
  virtual Vector scores(const ConstView& x) = 0;

  /// The largest eigenvalue: of a payoff vector, what a best response earns.
  virtual double top(const ConstView& u) = 0;
  virtual Vector spectrum(const ConstView& x) = 0;
  /// f applied to the eigenvalues.
  Vector apply(const Function& f, const ConstView& x);
  /// Writes x with its eigenvalues changed all together.
  virtual void change_spectrum(const Change& change, const double* x, double* out) = 0;
  /// The same for scores, of which no eigenvalue need be right beside its own size.
  virtual void change_scores(const Change& change, const double* w, double* out) {
    change_spectrum(change, w, out);
  }
  /// The derivative at x of `apply`.
  virtual LinearMap derivative(const Slope& slope, const ConstView& x) = 0;
  /// v ↦ (AVB + BVA)/2.
  virtual LinearMap sandwich(const ConstView& a, const ConstView& b) const = 0;

 protected:
  Space(Index dimension, Index size) : dimension_(dimension), size_(size) {}
  static double entropy_of(const ConstView& values);
  static double nearest(const ConstView& values, double target);

 private:
  Index dimension_;
  Index size_;
};

}  // namespace saddle
