#include "engine/rules/noise.h"

namespace saddle {
namespace {

/// Gaussian, with a fixed covariance.
template <class S>
class AdditiveNoise final : public Noisy<S> {
 public:
  AdditiveNoise(Game<S>& exact, const Matrix& covariance)
      : Noisy<S>(exact), root_(square_root(covariance)) {}

 private:
  void perturb(Game<S>::In /*w*/, Game<S>::Out xi) override {
    for (Index j = 0; j < root_.cols(); ++j) {
      const S normal = this->normal();
      for (Index i = 0; i < root_.rows(); ++i) {
        if (root_(i, j) != 0) xi[i] += normal * root_(i, j);
      }
    }
  }

  Matrix root_;
};

/// REINFORCE (Williams 1992): the policy gradient estimated from sampled plays, as the mean of
/// payoff × ∇ log(probability of the action), with no baseline.
class SampledPlays final : public Noisy<double> {
 public:
  SampledPlays(StrategicGame& exact, int plays)
      : Noisy(exact), game_(exact), plays_(plays), actions_(std::max(exact.count(), 2)) {}

 private:
  void perturb(In w, Out xi) override {
    const Vector& x = game_.play(w);
    xi.setZero();
    for (int play = 0; play < plays_; ++play) {
      Index cell = 0;
      for (int seat = 0; seat < std::ssize(actions_); ++seat) {
        const Slice own = game_.slice(std::min(seat, game_.count() - 1));
        actions_[seat] = choose(own.of(x), uniform());
        cell = cell * own.size + actions_[seat];
      }
      for (int i = 0; i < game_.count(); ++i) {
        const Slice own = game_.slice(i);
        const double reward = game_.payoffs().tensors().tensors[i][cell] / plays_;
        own.of(xi) += reward * own.of(x);
        xi[own.begin + actions_[i]] -= reward;
      }
    }
    game_.add_exploration(w, xi);
  }

  static Index choose(const ConstView& shares, double draw) {
    Index action = 0;
    while (action + 1 < shares.size() && (draw -= shares[action]) >= 0) ++action;
    return action;
  }

  StrategicGame& game_;
  int plays_;
  std::vector<Index> actions_;  // a population plays against a second draw of itself
};

}  // namespace

Matrix additive_covariance(const std::optional<NoiseSpec>& noise, Index size) {
  if (!noise || noise->form != NoiseForm::amplitude) return {};
  const Matrix shape =
      noise->covariance.size() > 0 ? noise->covariance : Matrix::Identity(size, size);
  return noise->size * noise->size * shape;
}

Matrix noise_covariance(const NoiseSpec& noise, Index size, const Matrix& moment) {
  if (noise.form != NoiseForm::relative) return additive_covariance(noise, size);
  return (std::pow(noise.size, 2) * moment.diagonal().head(size)).asDiagonal();
}

template <class S>
std::unique_ptr<Noisy<S>> with_noise(Game<S>& exact, const NoiseSpec& noise) {
  switch (noise.form) {
    case NoiseForm::amplitude:
      return std::make_unique<AdditiveNoise<S>>(exact, additive_covariance(noise, exact.size()));
    case NoiseForm::relative: return std::make_unique<RelativeNoise<S>>(exact, noise.size);
    case NoiseForm::plays:
      if constexpr (kIsTraced<S>) return nullptr;
      else
        return std::make_unique<SampledPlays>(dynamic_cast<StrategicGame&>(exact),
                                              static_cast<int>(noise.size));
  }
  std::unreachable();
}
template std::unique_ptr<Noisy<double>> with_noise(Game<double>&, const NoiseSpec&);
template std::unique_ptr<Noisy<Traced>> with_noise(Game<Traced>&, const NoiseSpec&);

}  // namespace saddle
