#include "engine/families/gan/gan.h"

#include "engine/math/scalar.h"

namespace saddle {

template <class S>
Gan<S>::Gan(const GanModel& spec)
    : Game<S>(slices_of({spec.discriminator.size(), spec.generator.size()})),
      spec_(spec),
      generator_(spec.generator, spec.batch),
      fake_(spec.discriminator, spec.batch),
      real_(spec.discriminator, spec.batch),
      w_(VectorOf<S>::Zero(this->size())),
      scale_(1, spec.batch),
      curvature_(scale_),
      seed_motion_(2, spec.batch) {
  fake_slopes_ = real_slopes_ = {{scale_, scale_}, {scale_, scale_}};
  fake_.seed().all() = 1;
  real_.seed().all() = 1;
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
  generator_current_ = false;
}

template <class S>
Gan<S>::template Parts<S> Gan<S>::cleared(Out out) const {
  out.setZero();
  return {out.data(), out.data() + spec_.discriminator.size()};
}

// Cross-entropy: ℓ_D = softplus(−r) + softplus(f), and ℓ_G = softplus(−f) or −ℓ_D.
// Least squares: ℓ_D = (r − 1)²/2 + f²/2, and ℓ_G = (f − 1)²/2.
template <class S>
void Gan<S>::find_slopes(const Batch<S>& scores, bool real, Slopes& slopes) const {
  const bool squares = spec_.loss == GanLoss::least_squares;
  const S share = S(1) / static_cast<S>(spec_.batch);
  for (Index j = 0; j < spec_.batch; ++j) {
    // The clamp keeps denormal numbers, which are very slow, out of the gradients.
    const S score = *scores.at(0, j);
    const S odds = squares ? 0 : std::exp(std::clamp<S>(score, -40, 40));
    const S as_fake = share * (squares ? score : odds / (1 + odds));
    const S as_real = share * (squares ? score - 1 : -1 / (1 + odds));
    const S curvature = share * (squares ? 1 : odds / (1 + odds) / (1 + odds));
    const S own = real ? as_real : as_fake;
    const bool opposed = spec_.loss == GanLoss::minimax;
    *slopes.first[0].at(0, j) = own;
    *slopes.second[0].at(0, j) = curvature;
    if (real && !opposed) continue;
    *slopes.first[1].at(0, j) = opposed ? -own : as_real;
    *slopes.second[1].at(0, j) = opposed ? -curvature : curvature;
  }
}

template <class S>
void Gan<S>::losses(In w, Out out) {
  score(w, true);
  const auto cost = [&](const Network<S>& network, double label) {
    double sum = 0;
    for (const double score : std::span(network.output().at(0), spec_.batch)) {
      sum += spec_.loss == GanLoss::least_squares ? (score - label) * (score - label) / 2
                                                  : softplus((1 - 2 * label) * score);
    }
    return sum / static_cast<double>(spec_.batch);
  };
  const double discriminator = cost(real_, 1) + cost(fake_, 0);
  out[0] = static_cast<S>(discriminator);
  out[1] = static_cast<S>(spec_.loss == GanLoss::minimax ? -discriminator : cost(fake_, 1));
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
  real_.backward(false);
  find_slopes(real_.output(), true, real_slopes_);
}

template <class S>
bool Gan<S>::blend_slopes(Blend blend, const Slopes& slopes) {
  scale_.all() =
      blend.discriminator * slopes.first[0].all() + blend.generator * slopes.first[1].all();
  curvature_.all() =
      blend.discriminator * slopes.second[0].all() + blend.generator * slopes.second[1].all();
  return (curvature_.all() != 0).any();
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
}

template <class S>
void Gan<S>::player_field(int player, In w, Out xi) {
  evaluate(w, player == 0);
  const Parts<S> out = cleared(xi);
  if (player == 0) add_gradient({1, 0}, {.phi = out.phi});
  else add_gradient({0, 1}, {.theta = out.theta});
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

  const bool curved = blend_slopes(blend, fake_slopes_);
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
