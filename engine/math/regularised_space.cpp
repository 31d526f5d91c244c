#include "engine/math/regularised_space.h"

namespace saddle {
namespace {

class RegularisedSpace final : public Space {
 public:
  RegularisedSpace(std::unique_ptr<Space> plain, Regularizer regularizer)
      : Space(plain->dimension(), plain->size()),
        plain_(std::move(plain)),
        regularizer_(regularizer),
        maximise_([this](View values) {
          normaliser_ = regularizer_.maximise(values);
          shares_ = values;
        }) {}

  void mirror(const double* w, double* x) override {
    w_ = w;
    x_ = x;
    slopes_ = nullptr;
    plain_->change_scores(maximise_, w, x);
  }
  double eigenvalue_near(double target) override { return nearest(shares_, target); }
  double conjugate() const override {
    double sum = 0;
    for (Index i = 0; i < size(); ++i) sum += x_[i] * w_[i];
    return sum - penalty_of(shares_);
  }

  // The normaliser moves too, by as much as keeps the trace at 1.
  void mirror_derivative(const double* v, double* out) override {
    if (!slopes_) {
      slopes_ = plain_->derivative(
          [this](double a, double b) {
            return regularizer_.slope(a - normaliser_, b - normaliser_);
          },
          Vector::Map(w_, size()));
      along_identity_ = slopes_(identity());
    }
    const auto push = Vector::Map(v, size());
    const double shift = along_identity_.dot(push) / along_identity_.head(dimension()).sum();
    Vector::Map(out, size()) = slopes_(push) - shift * along_identity_;
  }

  void descent(const double* u, double* xi) const override { descent_at(w_, u, xi); }

  Vector scores(const ConstView& x) override {
    const Vector raw = apply([this](double share) { return regularizer_.score(share); }, x);
    Vector centred(size());
    descent_at(raw.data(), raw.data(), centred.data());
    return (raw.array() > kMasked).select(-centred, kMasked);
  }

  double penalty(const ConstView& x) override { return penalty_of(spectrum(x)); }
  double top(const ConstView& u) override { return plain_->top(u); }
  Vector spectrum(const ConstView& x) override { return plain_->spectrum(x); }
  void change_spectrum(const Change& change, const double* x, double* out) override {
    plain_->change_spectrum(change, x, out);
  }
  LinearMap derivative(const Slope& slope, const ConstView& x) override {
    return plain_->derivative(slope, x);
  }
  LinearMap sandwich(const ConstView& a, const ConstView& b) const override {
    return plain_->sandwich(a, b);
  }

 private:
  double penalty_of(const Vector& shares) const {
    double sum = 0;
    for (const double share : shares) sum += regularizer_.penalty(share);
    return sum;
  }

  void descent_at(const double* w, const double* u, double* xi) const {
    SimplexMap<double>{dimension(), w}.descent(u, xi);
    for (Index i = dimension(); i < size(); ++i) xi[i] = -u[i];
  }

  std::unique_ptr<Space> plain_;
  Regularizer regularizer_;
  Change maximise_;
  // Of the last `mirror`.
  const double* w_ = nullptr;
  const double* x_ = nullptr;
  Vector shares_;
  double normaliser_ = 0;
  LinearMap slopes_;  // null until it is needed
  Vector along_identity_;
};

}  // namespace

std::unique_ptr<Space> regularised(std::unique_ptr<Space> plain, Regularizer regularizer) {
  if (regularizer.is_entropy()) return plain;
  return std::make_unique<RegularisedSpace>(std::move(plain), regularizer);
}

}  // namespace saddle
