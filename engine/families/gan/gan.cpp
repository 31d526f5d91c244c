#include "engine/families/gan/gan.h"

#include "engine/math/scalar.h"

namespace saddle {
namespace {

/// What a score costs when it should be real, or fake. ℓ_D is the cost of r as real and of f as
/// fake. ℓ_G is that of f as real, or under minimax −ℓ_D.
double cost_of(GanLoss loss, double score, bool as_real) {
  const double against = as_real ? -score : score;
  if (loss == GanLoss::least_squares)
    return as_real ? (score - 1) * (score - 1) / 2 : score * score / 2;
  return loss == GanLoss::wasserstein ? against : softplus(against);
}

/// The derivatives of those costs. The second ones are equal.
template <class S>
struct CostSlopes {
  S as_real;
  S as_fake;
  S curvature;
};

template <class S>
CostSlopes<S> cost_slopes(GanLoss loss, S score) {
  if (loss == GanLoss::least_squares) return {score - 1, score, 1};
  if (loss == GanLoss::wasserstein) return {-1, 1, 0};
  // The clamp keeps denormal numbers, which are very slow, out of the gradients.
  const S odds = std::exp(std::clamp<S>(score, -40, 40));
  return {-1 / (1 + odds), odds / (1 + odds), odds / (1 + odds) / (1 + odds)};
}

}  // namespace

template <class S>
Gan<S>::Gan(const GanModel& spec)
    : Game<S>(slices_of({spec.discriminator.size(), spec.generator.size()})),
      spec_(spec),
      loss_(spec.loss),
      generator_(spec.generator, spec.batch),
      fake_(spec.discriminator, spec.batch),
      real_(spec.discriminator, spec.batch),
      real_shares_(1, spec.batch),
      w_(VectorOf<S>::Zero(this->size())),
      scale_(1, spec.batch),
      curvature_(scale_),
      seed_motion_(2, spec.batch) {
  fake_slopes_ = real_slopes_ = {{scale_, scale_}, {scale_, scale_}};
  fake_.seed().all() = 1;
  real_.seed().all() = 1;
}

template <class S>
void Gan<S>::pursue(const Objective& objective) {
  loss_ = objective.loss.value_or(spec_.loss);
  penalty_ = objective.penalty;
  if (between_ || !penalty_ || penalty_->kind != PenaltyKind::gradient) return;
  between_.emplace(spec_.discriminator, spec_.batch).seed().all() = 1;
}

template <class S>
void Gan<S>::draw(Step step, int part) {
  Random random(spec_.seed, Purpose::batch, part, step);
  for (Index j = 0; j < spec_.batch; ++j) {
    const Eigen::Vector2d point = spec_.data.sample(random);
    for (Index i = 0; i < 2; ++i) *real_.input().at(i, j) = static_cast<S>(point[i]);
  }
  for (Index i = 0; i < spec_.generator.inputs; ++i) {
    for (S& z : std::span(generator_.input().at(i), spec_.batch))
      z = static_cast<S>(random.normal());
  }
  for (S& share : std::span(real_shares_.at(0), between_ ? spec_.batch : 0))
    share = static_cast<S>(random.uniform());
  generator_current_ = false;
}

template <class S>
Gan<S>::template Parts<S> Gan<S>::cleared(Out out) const {
  out.setZero();
  return {out.data(), out.data() + spec_.discriminator.size()};
}

template <class S>
void Gan<S>::find_slopes(const Batch<S>& scores, bool real, Slopes& slopes) const {
  const S share = S(1) / static_cast<S>(spec_.batch);
  const bool opposed = loss_ == GanLoss::minimax;
  for (Index j = 0; j < spec_.batch; ++j) {
    const CostSlopes<S> cost = cost_slopes(loss_, *scores.at(0, j));
    const S own = share * (real ? cost.as_real : cost.as_fake);
    const S curvature = share * cost.curvature;
    *slopes.first[0].at(0, j) = own;
    *slopes.second[0].at(0, j) = curvature;
    *slopes.first[1].at(0, j) = opposed ? -own : real ? 0 : share * cost.as_real;
    *slopes.second[1].at(0, j) = opposed ? -curvature : real ? 0 : curvature;
  }
}

template <class S>
void Gan<S>::losses(In w, Out out) {
  score(w, true);
  const auto mean_cost = [&](const Network<S>& network, bool as_real) {
    double sum = 0;
    for (const double score : std::span(network.output().at(0), spec_.batch))
      sum += cost_of(loss_, score, as_real);
    return sum / static_cast<double>(spec_.batch);
  };
  const double discriminator = mean_cost(real_, true) + mean_cost(fake_, false);
  if (penalty_) real_.backward(true);
  out[0] = static_cast<S>(discriminator + (penalty_ ? weigh_slopes(penalised()) : 0));
  out[1] = static_cast<S>(loss_ == GanLoss::minimax ? -discriminator : mean_cost(fake_, true));
}

template <class S>
Network<S>& Gan<S>::penalised() {
  if (penalty_->kind == PenaltyKind::r1) return real_;
  const auto share = real_shares_.row(0);
  for (Index i = 0; i < 2; ++i)
    between_->input().row(i) = share * real_.input().row(i) + (1 - share) * fake_.input().row(i);
  between_->forward(w_.data());
  between_->backward(true);
  return *between_;
}

// Both penalties are a multiple of the mean of (‖∇D‖ − target)².
template <class S>
double Gan<S>::weigh_slopes(const Network<S>& network) {
  const bool r1 = penalty_->kind == PenaltyKind::r1;
  const double weight = penalty_->weight / (r1 ? 2 : 1) / static_cast<double>(spec_.batch);
  const Batch<S>& slopes = network.input_adjoint();
  seed_motion_.all() = 0;
  double sum = 0;
  for (Index j = 0; j < spec_.batch; ++j) {
    const Eigen::Vector2d slope(*slopes.at(0, j), *slopes.at(1, j));
    const double size = slope.norm();
    const double excess = size - (r1 ? 0 : 1);
    sum += excess * excess;
    for (Index i = 0; i < 2 && size > 0; ++i)
      *seed_motion_.at(i, j) = static_cast<S>(2 * weight * excess / size * slope[i]);
  }
  return weight * sum;
}

// With c the penalty's derivative in ∇D, its gradient is that of ⟨c, ∇D⟩: the tangent of D's own
// gradient in φ, as the input moves along c.
template <class S>
void Gan<S>::add_penalty_gradient(S* phi) {
  if (!penalty_) return;
  Network<S>& network = penalised();
  weigh_slopes(network);
  network.forward_tangent(nullptr, &seed_motion_);
  network.backward_tangent(nullptr, nullptr);
  network.add_gradient_tangent(nullptr, nullptr, phi);
}

template <class S>
void Gan<S>::score(In w, bool with_real) {
  const Slice theta = this->players()[1];
  generator_current_ = generator_current_ && theta.of(w) == theta.of(w_);
  w_ = w;
  if (!generator_current_) generator_.forward(split(w_.data()).theta);
  generator_current_ = true;

  fake_.input() = generator_.output();
  fake_.forward(w_.data());
  if (with_real) real_.forward(w_.data());
}

template <class S>
void Gan<S>::evaluate(In w, bool with_real) {
  score(w, with_real);
  fake_.backward(true);
  find_slopes(fake_.output(), false, fake_slopes_);
  if (!with_real) return;
  real_.backward(penalty_.has_value());
  find_slopes(real_.output(), true, real_slopes_);
}

template <class S>
bool Gan<S>::blend_slopes(Blend blend, const Slopes& slopes) {
  scale_.all() =
      blend.discriminator * slopes.first[0].all() + blend.generator * slopes.first[1].all();
  curvature_.all() =
      blend.discriminator * slopes.second[0].all() + blend.generator * slopes.second[1].all();
  return (scale_.all() != 0).any() || (curvature_.all() != 0).any();
}

template <class S>
void Gan<S>::seed_generator() {
  for (Index i = 0; i < 2; ++i)
    generator_.seed().row(i) = scale_.row(0) * fake_.input_adjoint().row(i);
}

template <class S>
void Gan<S>::add_gradient(Blend blend, Parts<S> out) {
  blend_slopes(blend, fake_slopes_);
  if (out.theta) {
    seed_generator();
    generator_.backward(false);
    generator_.add_gradient(nullptr, out.theta);
  }
  if (!out.phi) return;
  fake_.add_gradient(&scale_, out.phi);
  if (blend_slopes(blend, real_slopes_)) real_.add_gradient(&scale_, out.phi);
}

template <class S>
void Gan<S>::field(In w, Out xi) {
  evaluate(w, true);
  const Parts<S> out = cleared(xi);
  add_gradient({1, 0}, {.phi = out.phi});
  add_gradient({0, 1}, {.theta = out.theta});
  add_penalty_gradient(out.phi);
}

template <class S>
void Gan<S>::player_field(int player, In w, Out xi) {
  evaluate(w, player == 0);
  const Parts<S> out = cleared(xi);
  if (player == 1) return add_gradient({0, 1}, {.theta = out.theta});
  add_gradient({1, 0}, {.phi = out.phi});
  add_penalty_gradient(out.phi);
}

template <class S>
void Gan<S>::loss_gradient(int player, Out out) {
  add_gradient(player == 0 ? Blend{1, 0} : Blend{0, 1}, cleared(out));
}

template <class S>
void Gan<S>::add_real_hessian_times(Blend blend, const S* direction, S* out) {
  if (!blend_slopes(blend, real_slopes_)) return;
  curvature_.all() *= real_.forward_tangent(direction, nullptr).all();
  real_.backward_tangent(direction, nullptr);
  real_.add_gradient_tangent(&scale_, &curvature_, out);
}

// Forward-over-reverse differentiation, skipping every pass whose result is zero or not wanted.
template <class S>
void Gan<S>::add_hessian_times(Blend blend, Parts<const S> v, Parts<S> out) {
  if (v.phi && out.phi) add_real_hessian_times(blend, v.phi, out.phi);

  blend_slopes(blend, fake_slopes_);
  const bool curved = (curvature_.all() != 0).any();
  const Batch<S>* motion = v.theta ? &generator_.forward_tangent(v.theta, nullptr) : nullptr;
  if (curved || out.phi || spec_.discriminator.tanh)
    curvature_.all() *= fake_.forward_tangent(v.phi, motion).all();
  const Batch<S>* pull_motion = fake_.backward_tangent(v.phi, nullptr);
  if (out.phi) fake_.add_gradient_tangent(&scale_, curved ? &curvature_ : nullptr, out.phi);
  if (!out.theta) return;

  for (Index i = 0; i < 2; ++i) {
    seed_motion_.row(i) = curvature_.row(0) * fake_.input_adjoint().row(i);
    if (pull_motion) seed_motion_.row(i) += scale_.row(0) * pull_motion->row(i);
  }
  if (v.theta) seed_generator();
  else generator_.seed() = seed_motion_;
  generator_.backward(false);
  if (!v.theta) return generator_.add_gradient(nullptr, out.theta);
  generator_.backward_tangent(v.theta, &seed_motion_);
  generator_.add_gradient_tangent(nullptr, nullptr, out.theta);
}

template <class S>
void Gan<S>::jacobian_times(In v, Out out) {
  const Parts<S> parts = cleared(out);
  add_hessian_times({1, 0}, split(v.data()), {.phi = parts.phi});
  add_hessian_times({0, 1}, split(v.data()), {.theta = parts.theta});
}

template <class S>
void Gan<S>::jacobian_transpose_times(In v, Out out) {
  const Parts<S> parts = cleared(out);
  add_hessian_times({1, 0}, {.phi = v.data()}, parts);
  if (!this->players()[1].of(v).isZero(0))
    add_hessian_times({0, 1}, {.theta = split(v.data()).theta}, parts);
}

// A has no diagonal blocks, so only mixed derivatives of (ℓ_D − ℓ_G)/2 on the fake batch are
// needed.
template <class S>
void Gan<S>::antisymmetric_transpose_times(In v, Out out) {
  const Parts<S> parts = cleared(out);
  add_hessian_times({0.5, -0.5}, {.phi = v.data()}, {.theta = parts.theta});
  add_hessian_times({-0.5, 0.5}, {.theta = split(v.data()).theta}, {.phi = parts.phi});
}

template class Gan<float>;
template class Gan<double>;

}  // namespace saddle
