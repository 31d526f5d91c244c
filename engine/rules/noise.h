#pragma once

#include "engine/math/random.h"
#include "engine/model/strategic_game.h"
#include "engine/rules/run_spec.h"

namespace saddle {

/// A game whose field is perturbed each time it is evaluated. Second derivatives stay exact.
template <class S>
class Noisy : public Game<S> {
 public:
  using typename Game<S>::In;
  using typename Game<S>::Out;

  Noisy(Game<S>& exact, std::uint64_t seed)
      : Game<S>(exact.players(), exact.bounds()), exact_(exact), seed_(seed) {}

  /// Chooses one of an ensemble's independent paths. A run follows path 0.
  void set_path(std::uint64_t path) { path_ = path; }

  void draw(Step step, int part) override {
    exact_.draw(step, part);
    if (part == 0) random_ = Random(seed_, Purpose::noise, path_, step);
  }
  void field(In w, Out xi) override {
    exact_.field(w, xi);
    perturb(random_, w, xi);
  }
  void jacobian_times(In v, Out out) override { exact_.jacobian_times(v, out); }
  void jacobian_transpose_times(In v, Out out) override { exact_.jacobian_transpose_times(v, out); }
  void antisymmetric_transpose_times(In v, Out out) override {
    exact_.antisymmetric_transpose_times(v, out);
  }
  void loss_gradient(int player, Out out) override { exact_.loss_gradient(player, out); }

 protected:
  virtual void perturb(Random& random, In w, Out xi) = 0;

 private:
  Game<S>& exact_;
  std::uint64_t seed_;
  std::uint64_t path_ = 0;
  Random random_{0, Purpose::noise};
};

/// ε = s·z∘w, with z standard normal.
template <class S>
class RelativeNoise final : public Noisy<S> {
 public:
  RelativeNoise(Game<S>& exact, std::uint64_t seed, S amplitude)
      : Noisy<S>(exact, seed), amplitude_(amplitude) {}

 private:
  void perturb(Random& random, Game<S>::In w, Game<S>::Out xi) override {
    for (Index i = 0; i < w.size(); ++i)
      xi[i] += amplitude_ * static_cast<S>(random.normal()) * w[i];
  }

  S amplitude_;
};

/// The covariance of additive noise on so many variables. Empty for any other noise.
Matrix additive_covariance(const std::optional<NoiseSpec>& noise, Index size);
/// The covariance of additive or relative noise, given the second moment of w in the top left of a
/// matrix.
Matrix noise_covariance(const NoiseSpec& noise, Index size, const Matrix& moment);
std::unique_ptr<Noisy<double>> with_noise(Game<double>& exact, const NoiseSpec& noise,
                                          std::uint64_t seed);

}  // namespace saddle
