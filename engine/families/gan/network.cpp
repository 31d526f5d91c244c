#include "engine/families/gan/network.h"

namespace saddle {

Index NetworkShape::offset(Index layer) const {
  Index sum = 0;
  for (Index l = 0; l < layer; ++l) sum += (fan_in(l) + 1) * fan_out(l);
  return sum;
}

Vector NetworkShape::initial_weights(Random random) const {
  Vector weights = Vector::Zero(size());
  for (Index layer = 0; layer <= layers; ++layer) {
    for (double& weight : weights.segment(offset(layer), fan_in(layer) * fan_out(layer))) {
      do weight = random.normal();
      while (std::abs(weight) > 2);
      weight /= std::sqrt(fan_in(layer));
    }
  }
  return weights;
}

template <class S>
Network<S>::Network(const NetworkShape& shape, Index samples) : shape_(shape) {
  values_.emplace_back(shape.inputs, samples);
  for (Index layer = 0; layer <= shape.layers; ++layer)
    values_.emplace_back(shape.fan_out(layer), samples);
}

// Buffers for derivatives appear on first use: a network that only samples needs none.
template <class S>
void Network<S>::allocate(Layers& layers) const {
  if (!layers.empty()) return;
  for (const Batch<S>& level : values_) layers.emplace_back(level.features(), level.columns());
}

template <class S>
Batch<S>& Network<S>::adjoint(Index level) {
  allocate(adjoints_);
  return adjoints_[level];
}

template <class S>
void Network<S>::apply(Strided<S> a, Index rows, const Batch<S>& in, const auto& finish) {
  if (skips_zeros(in.features(), rows)) sparse_.multiply(a, rows, in, finish);
  else multiply(a, rows, in, finish);
}

template <class S>
void Network<S>::add_products(const Batch<S>& adjoint, const Batch<S>& in, S* gradient) {
  if (skips_zeros(in.features(), adjoint.features())) sparse_.add_outer(adjoint, in, gradient);
  else add_outer(adjoint, in, gradient);
}

template <class S>
void Network<S>::affine(const S* weights, Index layer, bool rectify, Batch<S>& out) {
  using V = Simd<S>;
  const S* bias = weights + bias_offset(layer);
  const auto floor = V::splat(rectify ? 0 : -std::numeric_limits<S>::infinity());
  apply(matrix(weights, layer), out.features(), values_[layer],
        [=, to = out.at(0), stride = out.stride()](Index row, Index column, V::Lanes sum) {
          sum += bias[row];
          V::store(to + row * stride + column, sum < floor ? floor : sum);
        });
}

template <class S>
void Network<S>::propagate(Strided<S> a, const Batch<S>& in, bool add, Index level, Batch<S>& out) {
  using V = Simd<S>;
  using Lanes = V::Lanes;
  const auto with = [&](auto slope) {
    apply(a, out.features(), in,
          [=, to = out.at(0), from = values_[level].at(0), stride = out.stride()](
              Index row, Index column, Lanes sum) {
            const Index at = row * stride + column;
            if (add) sum += V::load(to + at);
            V::store(to + at, slope(sum, from + at));
          });
  };
  if (level == 0) with([](Lanes sum, const S*) { return sum; });
  else if (shape_.tanh)
    with([](Lanes sum, const S* y) { return sum * (1 - V::load(y) * V::load(y)); });
  else with([](Lanes sum, const S* y) { return V::load(y) > 0 ? sum : Lanes{}; });
}

template <class S>
void Network<S>::forward(const S* weights) {
  weights_ = weights;
  for (Index layer = 0; layer <= shape_.layers; ++layer) {
    const bool hidden = layer < shape_.layers;
    Batch<S>& out = values_[layer + 1];
    affine(weights, layer, hidden && !shape_.tanh, out);
    if (hidden && shape_.tanh) out.all() = out.all().tanh();
  }
}

template <class S>
void Network<S>::backward(bool to_input) {
  for (Index layer = shape_.layers; layer >= (to_input ? 0 : 1); --layer) {
    propagate(matrix(weights_, layer).transposed(), adjoint(layer + 1), false, layer,
              adjoint(layer));
  }
}

template <class S>
const Batch<S>& Network<S>::scaled(const Batch<S>& adjoint, const Batch<S>* scale, bool add) {
  if (scale == nullptr) return adjoint;  // NOLINT(bugprone-return-const-ref-from-parameter)
  Batch<S>& out = adjoint.features() == shape_.width ? scaled_hidden_ : scaled_output_;
  if (out.features() == 0) out = adjoint;
  for (Index i = 0; i < out.features(); ++i) {
    if (add) out.row(i) += adjoint.row(i) * scale->row(0);
    else out.row(i) = adjoint.row(i) * scale->row(0);
  }
  return out;
}

template <class S>
void Network<S>::add_layer_gradient(Index layer, const Batch<S>& adjoint, S* gradient) {
  add_products(adjoint, values_[layer], gradient + shape_.offset(layer));
  S* bias = gradient + bias_offset(layer);
  for (Index i = 0; i < adjoint.features(); ++i) bias[i] += adjoint.row(i).sum();
}

template <class S>
void Network<S>::add_gradient(const Batch<S>* scale, S* gradient) {
  for (Index layer = 0; layer <= shape_.layers; ++layer) {
    add_layer_gradient(layer, scaled(adjoints_[layer + 1], scale), gradient);
  }
}

template <class S>
const Batch<S>& Network<S>::forward_tangent(const S* direction, const Batch<S>* motion) {
  allocate(value_tangents_);
  input_moves_ = motion != nullptr;
  if (input_moves_) value_tangents_[0] = *motion;
  else value_tangents_[0].all() = 0;
  for (Index layer = 0; layer <= shape_.layers; ++layer) {
    Batch<S>& out = value_tangents_[layer + 1];
    if (direction != nullptr) affine(direction, layer, false, out);
    propagate(matrix(weights_, layer), value_tangents_[layer], direction != nullptr,
              layer < shape_.layers ? layer + 1 : 0, out);
  }
  return value_tangents_.back();
}

// With δ = σ′∘Wᵀδ₊, the tangent is σ′∘(Ẇᵀδ₊ + Wᵀδ̇₊), and under tanh also −2yẏ∘Wᵀδ₊ = −2yż∘δ.
template <class S>
const Batch<S>* Network<S>::backward_tangent(const S* direction, const Batch<S>* motion) {
  adjoints_move_ = direction != nullptr || motion != nullptr || shape_.tanh;
  if (!adjoints_move_) return nullptr;
  allocate(adjoint_tangents_);
  if (motion != nullptr) adjoint_tangents_.back() = *motion;
  else adjoint_tangents_.back().all() = 0;
  for (Index layer = shape_.layers; layer >= 0; --layer) {
    Batch<S>& out = adjoint_tangents_[layer];
    if (direction != nullptr)
      propagate(matrix(direction, layer).transposed(), adjoints_[layer + 1], false, 0, out);
    propagate(matrix(weights_, layer).transposed(), adjoint_tangents_[layer + 1],
              direction != nullptr, layer, out);
    if (!shape_.tanh || layer == 0) continue;
    const auto y = values_[layer].all();
    const auto slope = (1 - y * y).max(std::numeric_limits<S>::epsilon());
    out.all() -= 2 * y * value_tangents_[layer].all() / slope * adjoints_[layer].all();
  }
  return &adjoint_tangents_.front();
}

template <class S>
void Network<S>::add_gradient_tangent(const Batch<S>* scale, const Batch<S>* scale_motion,
                                      S* gradient) {
  for (Index layer = 0; layer <= shape_.layers; ++layer) {
    const Batch<S>& adjoint = adjoints_[layer + 1];
    if (layer > 0 || input_moves_) {
      add_products(scaled(adjoint, scale), value_tangents_[layer], gradient + shape_.offset(layer));
    }
    const Batch<S>* moved = adjoints_move_ ? &scaled(adjoint_tangents_[layer + 1], scale) : nullptr;
    if (scale_motion != nullptr) moved = &scaled(adjoint, scale_motion, adjoints_move_);
    if (moved != nullptr) add_layer_gradient(layer, *moved, gradient);
  }
}

template class Network<float>;
template class Network<double>;

}  // namespace saddle
