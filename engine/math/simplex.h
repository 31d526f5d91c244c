#pragma once

#include <cmath>

#include "engine/math/space.h"

namespace saddle {

/// Probability vectors.
class Simplex final : public Space {
 public:
  explicit Simplex(Index n) : Space(n, n), map_{n} {}

  void mirror(const double* w, double* x) override { map_.mirror(w, x); }
  double eigenvalue_near(double target) override {
    return nearest(Vector::Map(map_.x, size()), target);
  }
  double conjugate() const override { return map_.top_score + std::log(map_.sum); }
  void mirror_derivative(const double* v, double* out) override { map_.mirror_derivative(v, out); }
  void descent(const double* u, double* xi) const override { map_.descent(u, xi); }

  Vector scores(const ConstView& x) override {
    Vector w = apply([](double p) { return p > 0 ? std::log(p) : 0; }, x);
    const double mean = w.sum() / static_cast<double>((x.array() > 0).count());
    return (x.array() > 0).select(w.array() - mean, kMasked);
  }

  double entropy(const ConstView& x) override { return entropy_of(x); }
  double top(const ConstView& u) override { return map_.top(u.data()); }
  Vector spectrum(const ConstView& x) override { return x; }
  void change_spectrum(const Change& change, const double* x, double* out) override {
    std::copy_n(x, size(), out);
    change(Vector::Map(out, size()));
  }

  LinearMap derivative(const Slope& slope, const ConstView& x) override {
    return sandwich(apply([&](double p) { return slope(p, p); }, x), identity());
  }

  LinearMap sandwich(const ConstView& a, const ConstView& b) const override {
    return [both = Vector(a.cwiseProduct(b))](const ConstView& v) -> Vector {
      return both.cwiseProduct(v);
    };
  }

 private:
  SimplexMap<double> map_;
};

}  // namespace saddle
