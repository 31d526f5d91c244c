#pragma once

#include <functional>

#include "engine/families/gan/gan_model.h"
#include "engine/families/portrayal.h"

namespace saddle {

/// Evaluates a network on any number of inputs, a few at a time, so that it needs little memory.
/// Inputs and outputs have a column for each sample.
class Probe {
 public:
  explicit Probe(const NetworkShape& shape) : shape_(shape), network_(shape, kChunk) {}

  Eigen::MatrixXf at(const float* weights, const Eigen::MatrixXf& inputs);
  /// A discriminator's gradient in its input.
  Eigen::MatrixXf slopes(const float* weights, const Eigen::MatrixXf& inputs);
  /// The velocity of the outputs, as the weights move along a direction.
  Eigen::MatrixXf motion(const float* weights, const float* direction,
                         const Eigen::MatrixXf& inputs);
  /// A discriminator's scores on the lattice that figures show.
  Eigen::MatrixXf scores(const float* weights);

 private:
  static constexpr Index kChunk = 128;

  Eigen::MatrixXf in_chunks(const float* weights, const Eigen::MatrixXf& inputs, Index rows,
                            const std::function<const Batch<float>&()>& finish);

  NetworkShape shape_;
  Network<float> network_;
};

/// side × side points, row by row from the bottom left, spanning ±reach.
Eigen::MatrixXf lattice(Index side, float reach);
/// The first so many of the latents whose samples are shown and measured.
Eigen::MatrixXf shown_latents(const GanModel& model, Index count);

}  // namespace saddle
