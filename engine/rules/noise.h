#pragma once

#include "engine/compiler/trace.h"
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

  explicit Noisy(Game<S>& exact) : Game<S>(exact.players(), exact.bounds()), exact_(exact) {}

  void follow(Random::Path path) { path_ = path; }
  /// In a trace, the normal numbers are fed to the step.
  void feed_from(Trace& trace) { trace_ = &trace; }

  void draw(Step step, int part) override {
    exact_.draw(step, part);
    if (part == 0) random_ = Random(path_, step);
  }
  void field(In w, Out xi) override {
    exact_.field(w, xi);
    perturb(w, xi);
  }
  void jacobian_times(In v, Out out) override { exact_.jacobian_times(v, out); }
  void jacobian_transpose_times(In v, Out out) override { exact_.jacobian_transpose_times(v, out); }
  void antisymmetric_transpose_times(In v, Out out) override {
    exact_.antisymmetric_transpose_times(v, out);
  }
  void loss_gradient(int player, Out out) override { exact_.loss_gradient(player, out); }

 protected:
  virtual void perturb(In w, Out xi) = 0;
  double uniform() { return random_.uniform(); }
  S normal() {
    if constexpr (kIsTraced<S>) return trace_->fed();
    else return static_cast<S>(random_.normal());
  }

 private:
  Game<S>& exact_;
  Trace* trace_ = nullptr;
  Random::Path path_{};
  Random random_{0, Purpose::noise};
};

/// ε = s·z∘w, with z standard normal.
template <class S>
class RelativeNoise final : public Noisy<S> {
 public:
  RelativeNoise(Game<S>& exact, S amplitude) : Noisy<S>(exact), amplitude_(amplitude) {}

 private:
  void perturb(Game<S>::In w, Game<S>::Out xi) override {
    for (Index i = 0; i < w.size(); ++i) xi[i] += amplitude_ * this->normal() * w[i];
  }

  S amplitude_;
};

/// The covariance of additive noise on so many variables. Empty for any other noise.
Matrix additive_covariance(const std::optional<NoiseSpec>& noise, Index size);
/// The covariance of additive or relative noise, given the second moment of w in the top left of a
/// matrix.
Matrix noise_covariance(const NoiseSpec& noise, Index size, const Matrix& moment);
/// One of an ensemble's independent paths. A run follows path 0.
inline Random::Path noise_path(std::uint64_t seed, std::uint64_t path = 0) {
  return Random::path_of(seed, Purpose::noise, path);
}
/// Null for sampled plays in a trace, since they branch on values.
template <class S>
std::unique_ptr<Noisy<S>> with_noise(Game<S>& exact, const NoiseSpec& noise);

}  // namespace saddle
