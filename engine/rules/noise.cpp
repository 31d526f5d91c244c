#include "engine/rules/noise.h"

namespace saddle {
namespace {

/// Gaussian, with a fixed covariance.
class AdditiveNoise final : public Noisy<double> {
 public:
  AdditiveNoise(Game<double>& exact, std::uint64_t seed, const Matrix& covariance)
      : Noisy(exact, seed), root_(square_root(covariance)) {}

 private:
  void perturb(Random& random, In /*w*/, Out xi) override {
    for (Index j = 0; j < root_.cols(); ++j) xi += random.normal() * root_.col(j);
  }

  Matrix root_;
};

/// REINFORCE (Williams 1992): the policy gradient estimated from sampled plays, as the mean of
/// payoff × ∇ log(probability of the action), with no baseline.
class SampledPlays final : public Noisy<double> {
 public:
  SampledPlays(StrategicGame& exact, std::uint64_t seed, int plays)
      : Noisy(exact, seed), game_(exact), plays_(plays), actions_(std::max(exact.count(), 2)) {}

 private:
  void perturb(Random& random, In w, Out xi) override {
    const Vector& x = game_.play(w);
    xi.setZero();
    for (int play = 0; play < plays_; ++play) {
      Index cell = 0;
      for (int seat = 0; seat < std::ssize(actions_); ++seat) {
        const Slice own = game_.slice(std::min(seat, game_.count() - 1));
        actions_[seat] = choose(own.of(x), random.uniform());
        cell = cell * own.size + actions_[seat];
      }
      for (int i = 0; i < game_.count(); ++i) {
        const Slice own = game_.slice(i);
        const double reward = game_.payoffs().tensors().tensors[i][cell] / plays_;
        own.of(xi) += reward * own.of(x);
        xi[own.begin + actions_[i]] -= reward;
      }
    }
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

std::unique_ptr<Noisy<double>> with_noise(Game<double>& exact, const NoiseSpec& noise,
                                          std::uint64_t seed) {
  switch (noise.form) {
    case NoiseForm::amplitude:
      return std::make_unique<AdditiveNoise>(exact, seed, additive_covariance(noise, exact.size()));
    case NoiseForm::relative:
      return std::make_unique<RelativeNoise<double>>(exact, seed, noise.size);
    case NoiseForm::plays:
      return std::make_unique<SampledPlays>(dynamic_cast<StrategicGame&>(exact), seed,
                                            static_cast<int>(noise.size));
  }
  std::unreachable();
}

}  // namespace saddle
