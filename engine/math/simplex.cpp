#include <algorithm>
#include <cmath>

#include "engine/math/space.h"

namespace saddle {
namespace {

class Simplex final : public Space {
 public:
  explicit Simplex(Index n) : Space(n, n), live_(Vector::Ones(n)) {}

  void gibbs(const ConstView& w, View x) override {
    top_ = *std::max_element(w.data(), w.data() + size());
    sum_ = 0;
    for (Index i = 0; i < size(); ++i) {
      live_[i] = w[i] > kMasked ? 1 : 0;
      sum_ += x[i] = w[i] == top_ ? 1 : std::exp(w[i] - top_);
    }
    for (Index i = 0; i < size(); ++i) x[i] /= sum_;
  }

  double eigenvalue_near(const ConstView& x, double target) const override {
    return nearest(x, target);
  }
  double log_partition() const override { return top_ + std::log(sum_); }

  void gibbs_derivative(const ConstView& x, const ConstView& v, View out) override {
    out = x.array() * (v.array() - x.dot(v));
  }

  void centre(View u) const override {
    double sum = 0;
    double count = 0;
    for (Index i = 0; i < size(); ++i) {
      sum += live_[i] * u[i];
      count += live_[i];
    }
    for (Index i = 0; i < size(); ++i) u[i] = live_[i] * (u[i] - sum / count);
  }

  Vector scores(const ConstView& x) override {
    Vector w = apply([](double p) { return p > 0 ? std::log(p) : 0; }, x);
    const double mean = w.sum() / static_cast<double>((x.array() > 0).count());
    return (x.array() > 0).select(w.array() - mean, kMasked);
  }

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
  Vector live_;  // 0 for a masked strategy, else 1
  double top_ = 0;
  double sum_ = 1;
};

}  // namespace

std::unique_ptr<Space> Space::simplex(Index dimension) {
  return std::make_unique<Simplex>(dimension);
}

}  // namespace saddle
