#pragma once

#include <vector>

#include "engine/math/random.h"
#include "engine/math/sparse.h"

namespace saddle {

struct NetworkShape {
  Index inputs;
  Index layers;  ///< Hidden layers. The output layer is linear.
  Index width;
  Index outputs;
  bool tanh = false;  ///< Else ReLU.

  Index fan_in(Index layer) const { return layer == 0 ? inputs : width; }
  Index fan_out(Index layer) const { return layer == layers ? outputs : width; }
  /// Each layer holds a row-major fan-out × fan-in matrix, then its biases.
  Index offset(Index layer) const;
  Index size() const { return offset(layers + 1); }
  /// Weights are normal, cut at two deviations, times 1/√fan-in. Biases are zero.
  Vector initial_weights(Random random) const;
};

/// A perceptron on one batch, with the derivatives of both passes along a direction (its
/// *tangents*), from which products with second derivatives are made.
template <class S>
class Network {
 public:
  Network(const NetworkShape& shape, Index samples);

  Batch<S>& input() { return values_.front(); }
  const Batch<S>& output() const { return values_.back(); }
  /// The derivative of the objective in the outputs; the caller fills it.
  Batch<S>& seed() { return adjoint(shape_.layers + 1); }
  const Batch<S>& input_adjoint() const { return adjoints_.front(); }

  /// The weights must stay in place while later passes run.
  void forward(const S* weights);
  /// Carries the seed back to the first layer, and on to the input if asked.
  void backward(bool to_input);
  /// Adds the gradient in the weights, each sample weighed by `scale` if there is one.
  void add_gradient(const Batch<S>* scale, S* gradient);

  /// Follows the forward pass as the weights move along `direction` and the input along `motion`.
  /// Either may be null, for no movement.
  const Batch<S>& forward_tangent(const S* direction, const Batch<S>* motion);
  /// Follows the backward pass likewise; `motion` is that of the seed. Under tanh, call
  /// `forward_tangent` first. Returns the tangent of the input's adjoint, or null if it is zero.
  const Batch<S>* backward_tangent(const S* direction, const Batch<S>* motion);
  /// Adds the tangent of `add_gradient`, given both tangent passes and the motion of the scale.
  void add_gradient_tangent(const Batch<S>* scale, const Batch<S>* scale_motion, S* gradient);

 private:
  using Layers = std::vector<Batch<S>>;

  Strided<S> matrix(const S* weights, Index layer) const {
    return {weights + shape_.offset(layer), shape_.fan_in(layer), 1};
  }
  Index bias_offset(Index layer) const { return shape_.offset(layer + 1) - shape_.fan_out(layer); }
  Batch<S>& adjoint(Index level);
  void allocate(Layers& layers) const;
  /// out = (A·in + out if `add`) ∘ the activation's slope at `level`, or without it if `level` is
  /// 0.
  void propagate(Strided<S> a, const Batch<S>& in, bool add, Index level, Batch<S>& out);
  /// Whether a product between so many features is faster without its zeros.
  bool skips_zeros(Index from, Index to) const { return !shape_.tanh && std::min(from, to) >= 96; }
  void apply(Strided<S> a, Index rows, const Batch<S>& in, const auto& finish);
  void add_products(const Batch<S>& adjoint, const Batch<S>& in, S* gradient);
  void affine(const S* weights, Index layer, bool rectify, Batch<S>& out);
  void add_layer_gradient(Index layer, const Batch<S>& adjoint, S* gradient);
  const Batch<S>& scaled(const Batch<S>& adjoint, const Batch<S>* scale, bool add = false);

  NetworkShape shape_;
  const S* weights_ = nullptr;
  // Level 0 is the input, and level l + 1 the output of layer l. Adjoints are taken before the
  // activation.
  Layers values_;
  Layers adjoints_;
  Layers value_tangents_;
  Layers adjoint_tangents_;
  Batch<S> scaled_hidden_;
  Batch<S> scaled_output_;
  SparseProducts<S> sparse_;
  bool input_moves_ = false;
  bool adjoints_move_ = false;
};

}  // namespace saddle
