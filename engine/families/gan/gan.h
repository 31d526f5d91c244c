#pragma once

#include <array>

#include "engine/families/gan/gan_model.h"
#include "engine/model/game.h"

namespace saddle {

/// A GAN on the batch last drawn. The discriminator, with weights φ, is player 0; the generator,
/// with θ, is player 1. Both losses are means of functions of f = D(G(z)) and r = D(x), so one
/// backward pass through D, scaled sample by sample, serves both.
///
/// A penalty enters ξ and the losses, but no product with J: a run that would need that is refused.
template <class S>
class Gan final : public Game<S> {
 public:
  using typename Game<S>::In;
  using typename Game<S>::Out;

  explicit Gan(const GanModel& spec);

  /// Call `draw` afterwards.
  void pursue(const Objective& objective);
  void draw(Step step, int part) override;
  void field(In w, Out xi) override;
  void player_field(int player, In w, Out xi) override;
  void jacobian_times(In v, Out out) override;
  void jacobian_transpose_times(In v, Out out) override;
  void antisymmetric_transpose_times(In v, Out out) override;
  void loss_gradient(int player, Out out) override;
  void losses(In w, Out out) override;

 private:
  /// The objective a·ℓ_D + b·ℓ_G.
  struct Blend {
    S discriminator;
    S generator;
  };
  /// Pointers to the two players' parts of a vector. Null stands for zero, or for "not wanted".
  template <class T>
  struct Parts {
    T* phi = nullptr;
    T* theta = nullptr;
  };
  /// The first and second derivatives of both losses in each sample's score.
  struct Slopes {
    std::array<Batch<S>, 2> first;
    std::array<Batch<S>, 2> second;
  };

  Parts<const S> split(const S* v) const { return {v, v + spec_.discriminator.size()}; }
  Parts<S> cleared(Out out) const;
  void score(In w, bool with_real);
  void evaluate(In w, bool with_real);
  void find_slopes(const Batch<S>& scores, bool real, Slopes& slopes) const;
  void add_gradient(Blend blend, Parts<S> out);
  /// Adds the blend's Hessian times v.
  void add_hessian_times(Blend blend, Parts<const S> v, Parts<S> out);
  void add_real_hessian_times(Blend blend, const S* direction, S* out);
  /// Sets `scale_` and `curvature_` to the blend's derivatives, and says whether it has any.
  bool blend_slopes(Blend blend, const Slopes& slopes);
  void seed_generator();
  /// The discriminator on the penalty's points, with its slopes there. The scores must be current.
  Network<S>& penalised();
  /// Returns the penalty, and sets `seed_motion_` to its derivative in each slope.
  double weigh_slopes(const Network<S>& network);
  void add_penalty_gradient(S* phi);

  GanModel spec_;
  GanLoss loss_;
  std::optional<Penalty> penalty_;
  Network<S> generator_;
  Network<S> fake_;
  Network<S> real_;
  std::optional<Network<S>> between_;  // for the gradient penalty
  Batch<S> real_shares_;               // of each point between a real and a generated one
  VectorOf<S> w_;
  Slopes fake_slopes_;
  Slopes real_slopes_;
  Batch<S> scale_;
  Batch<S> curvature_;
  Batch<S> seed_motion_;
  bool generator_current_ = false;  // whether its outputs fit the batch and the θ in w_
};

}  // namespace saddle
