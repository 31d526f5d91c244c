#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/math/space.h"

namespace saddle {

/// Probability vectors.
class Simplex final : public Space {
 public:
  explicit Simplex(Index n) : Space(n, n) {}

  void gibbs(const double* w, double* x) override {
    const Index n = size();
    double top = w[0];
    for (Index i = 1; i < n; ++i) top = std::max(top, w[i]);
    double sum = 0;
    for (Index i = 0; i < n; ++i) sum += x[i] = w[i] == top ? 1 : std::exp(w[i] - top);
    for (Index i = 0; i < n; ++i) x[i] /= sum;
    w_ = w;
    x_ = x;
    top_ = top;
    sum_ = sum;
  }

  double eigenvalue_near(double target) override {
    return nearest(Vector::Map(x_, size()), target);
  }
  double log_partition() const override { return top_ + std::log(sum_); }

  void gibbs_derivative(const double* v, double* out) override {
    const double mean = std::inner_product(x_, x_ + size(), v, 0.0);
    for (Index i = 0; i < size(); ++i) out[i] = x_[i] * (v[i] - mean);
  }

  void descent(const double* u, double* xi) const override {
    const Index n = size();
    double sum = 0;
    double count = 0;
    for (Index i = 0; i < n; ++i) {
      sum += w_[i] > kMasked ? u[i] : 0;
      count += w_[i] > kMasked ? 1 : 0;
    }
    for (Index i = 0; i < n; ++i) xi[i] = w_[i] > kMasked ? sum / count - u[i] : 0;
  }

  Vector scores(const ConstView& x) override {
    Vector w = apply([](double p) { return p > 0 ? std::log(p) : 0; }, x);
    const double mean = w.sum() / static_cast<double>((x.array() > 0).count());
    return (x.array() > 0).select(w.array() - mean, kMasked);
  }

  double entropy(const ConstView& x) override { return entropy_of(x); }
  double top(const ConstView& u) override { return u.maxCoeff(); }
  Vector spectrum(const ConstView& x) override { return x; }
  Vector apply(const Function& f, const ConstView& x) override { return x.unaryExpr(f); }

  LinearMap derivative(const Slope& slope, const ConstView& x) override {
    return sandwich(apply([&](double p) { return slope(p, p); }, x), identity());
  }

  LinearMap sandwich(const ConstView& a, const ConstView& b) const override {
    return [both = Vector(a.cwiseProduct(b))](const ConstView& v) -> Vector {
      return both.cwiseProduct(v);
    };
  }

 private:
  const double* w_ = nullptr;
  const double* x_ = nullptr;
  double top_ = 0;
  double sum_ = 1;
};

}  // namespace saddle
