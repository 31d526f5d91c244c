#include "engine/families/gan/probe.h"

namespace saddle {

Eigen::MatrixXf Probe::in_chunks(const float* weights, const Eigen::MatrixXf& inputs, Index rows,
                                 const std::function<const Batch<float>&()>& finish) {
  Eigen::MatrixXf outputs(rows, inputs.cols());
  for (Index first = 0; first < inputs.cols(); first += kChunk) {
    const Index count = std::min(kChunk, inputs.cols() - first);
    for (Index i = 0; i < inputs.rows(); ++i)
      network_.input().row(i).head(count) = inputs.row(i).segment(first, count);
    network_.forward(weights);
    const Batch<float>& result = finish();
    for (Index i = 0; i < rows; ++i)
      outputs.row(i).segment(first, count) = result.row(i).head(count);
  }
  return outputs;
}

Eigen::MatrixXf Probe::at(const float* weights, const Eigen::MatrixXf& inputs) {
  return in_chunks(weights, inputs, shape_.outputs, [&] -> auto& { return network_.output(); });
}

Eigen::MatrixXf Probe::slopes(const float* weights, const Eigen::MatrixXf& inputs) {
  return in_chunks(weights, inputs, shape_.inputs, [&] -> auto& {
    network_.seed().all() = 1;
    network_.backward(true);
    return network_.input_adjoint();
  });
}

Eigen::MatrixXf Probe::motion(const float* weights, const float* direction,
                              const Eigen::MatrixXf& inputs) {
  return in_chunks(weights, inputs, shape_.outputs,
                   [&] -> auto& { return network_.forward_tangent(direction, nullptr); });
}

Eigen::MatrixXf Probe::scores(const float* weights) {
  constexpr Index side = GanPictures::kScoreSide;
  return at(weights, lattice(side, GanPictures::kReach)).reshaped(side, side);
}

Eigen::MatrixXf lattice(Index side, float reach) {
  const Eigen::VectorXf ticks = Eigen::VectorXf::LinSpaced(side, -reach, reach);
  return Eigen::MatrixXf::NullaryExpr(
      2, side * side, [&](Index axis, Index k) { return ticks[axis == 0 ? k % side : k / side]; });
}

Eigen::MatrixXf shown_latents(const GanModel& model, Index count) {
  const Index size = model.generator.inputs;
  return Random(model.seed, Purpose::display)
      .normals(size * count)
      .reshaped(size, count)
      .cast<float>();
}

}  // namespace saddle
