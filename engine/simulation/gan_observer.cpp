#include "engine/analysis/coverage.h"
#include "engine/simulation/gan_picture.h"
#include "engine/simulation/observer.h"

namespace saddle {
namespace {

/// Evaluates a network on any number of inputs, a few at a time, so that it needs little memory.
class Probe {
 public:
  explicit Probe(const NetworkShape& shape) : shape_(shape), network_(shape, kChunk) {}

  /// The outputs, one column for each input; or, for a discriminator, its gradient in the input.
  Eigen::MatrixXf at(const float* weights, const Eigen::MatrixXf& inputs, bool gradient = false) {
    Eigen::MatrixXf outputs(gradient ? shape_.inputs : shape_.outputs, inputs.cols());
    for (Index first = 0; first < inputs.cols(); first += kChunk) {
      const Index count = std::min(kChunk, inputs.cols() - first);
      for (Index i = 0; i < inputs.rows(); ++i)
        network_.input().row(i).head(count) = inputs.row(i).segment(first, count);
      network_.forward(weights);
      if (gradient) {
        network_.seed().all() = 1;
        network_.backward(true);
      }
      const Batch<float>& result = gradient ? network_.input_adjoint() : network_.output();
      for (Index i = 0; i < outputs.rows(); ++i)
        outputs.row(i).segment(first, count) = result.row(i).head(count);
    }
    return outputs;
  }

 private:
  static constexpr Index kChunk = 128;

  NetworkShape shape_;
  Network<float> network_;
};

/// side × side points, row by row from the bottom left, spanning ±reach.
Eigen::MatrixXf lattice(Index side, float reach) {
  const Eigen::VectorXf ticks = Eigen::VectorXf::LinSpaced(side, -reach, reach);
  return Eigen::MatrixXf::NullaryExpr(
      2, side * side, [&](Index axis, Index k) { return ticks[axis == 0 ? k % side : k / side]; });
}

class GanObserver final : public Observer {
 public:
  explicit GanObserver(Dynamics& dynamics)
      : dynamics_(dynamics),
        spec_(dynamics.scenario().game().gan()),
        generator_(spec_.generator),
        discriminator_(spec_.discriminator) {
    measures_ = {"modes", "quality", "discriminatorLoss", "generatorLoss"};
    const Index latent = spec_.generator.inputs;
    latents_ = Random(spec_.seed, Purpose::display)
                   .normals(latent * kCoverageSamples)
                   .reshaped(latent, kCoverageSamples)
                   .cast<float>();
  }

  // The losses are those of the next batch, which the next step draws again.
  void measure(Learner& learner, std::span<double> out) override {
    const Coverage covered = coverage(spec_.data, samples(learner));
    dynamics_.gan().draw(learner.steps() + 1, 0);
    const Eigen::Vector2d losses = dynamics_.gan().losses(learner.position<float>());
    std::ranges::copy(std::array{spec_.data.counts_modes ? covered.modes : kAbsent, covered.quality,
                                 losses[0], losses[1]},
                      out.begin());
  }

  void depict(Learner& learner, Packet& packet) override {
    const float* phi = learner.position<float>().data();
    const Eigen::MatrixXf& generated = samples(learner);
    packet.add_points("samples", generated);
    packet.add_points("scores", discriminator_.at(phi, lattice(kHeatSide, kGanReach)));
    packet.add_points("pull", discriminator_.at(phi, generated.leftCols(kPulledSamples), true));
    if (spec_.generator.inputs == 2)
      packet.add_points("warp",
                        generator_.at(phi + spec_.discriminator.size(), lattice(kWarpSide, 2)));
  }

  void conclude(Learner& learner, Json& result) override {
    result["state"] = Json::array();
    Json& measures = result["measures"] = named_measures(learner);
    if (measures.contains("modes")) measures["modes"] = measures["modes"].get<int>();
  }

 private:
  const Eigen::MatrixXf& samples(const Learner& learner) {
    if (sampled_at_ != learner.steps())
      samples_ =
          generator_.at(learner.position<float>().data() + spec_.discriminator.size(), latents_);
    sampled_at_ = learner.steps();
    return samples_;
  }

  Dynamics& dynamics_;
  const GanSpec& spec_;
  Probe generator_;
  Probe discriminator_;
  Eigen::MatrixXf latents_;
  Eigen::MatrixXf samples_;
  Step sampled_at_ = -1;
};

}  // namespace

std::unique_ptr<Observer> gan_observer(Dynamics& dynamics) {
  return std::make_unique<GanObserver>(dynamics);
}

}  // namespace saddle
