#include "engine/families/gan/gan_observer.h"

#include "engine/families/columns.h"
#include "engine/families/gan/coverage.h"
#include "engine/families/gan/probe.h"
#include "engine/families/observer.h"

namespace saddle {
namespace {

/// Each layer as `{"weights": rows, "biases": list}`.
Json layers_json(const NetworkShape& shape, const Vector& weights) {
  Json layers = Json::array();
  for (Index layer = 0; layer <= shape.layers; ++layer) {
    const auto matrix = Matrix::Map(weights.data() + shape.offset(layer), shape.fan_in(layer),
                                    shape.fan_out(layer));
    layers.push_back(
        {{"weights", to_rows(matrix.transpose())},
         {"biases", to_list(weights.segment(shape.offset(layer) + matrix.size(), matrix.cols()))}});
  }
  return layers;
}

class GanObserver final : public Observer {
 public:
  explicit GanObserver(GanDynamics& dynamics)
      : dynamics_(dynamics),
        spec_(dynamics.spec().as<GanSpec>()),
        generator_(spec_.generator),
        discriminator_(spec_.discriminator) {
    if (!dynamics.spec().blank) divergence_.emplace(spec_.data);
    resolution_ = {.finest = 100, .per_doubling = 128, .glimpses = 1, .trail = 0, .snapshots = 200};
    add_measures({column::kModes, column::kQuality, column::kDiscriminatorLoss,
                  column::kGeneratorLoss, column::kDivergence});
    latents_ = shown_latents(spec_, kCoverageSamples);
  }

  // The losses are those of the next batch, which the next step draws again.
  void measure(Process& process, std::span<double> out) override {
    std::ranges::fill(out, kAbsent);
    if (dynamics_.spec().blank) return;
    if (spec_.data.has_modes) {
      const Coverage covered = coverage(spec_.data, samples(process));
      out[0] = covered.modes;
      out[1] = covered.quality;
    }
    Gan<float>& game = dynamics_.game_of(dynamics_.run().phase_of(process.steps()));
    game.draw(process.steps() + 1, 0);
    Eigen::Vector2f losses;
    game.losses(process.position<float>(), losses);
    std::ranges::copy(losses, out.begin() + 2);
    out[4] = divergence_->of(samples(process));
  }

  Portrayal portray(Process& process) override {
    const float* phi = process.position<float>().data();
    GanPictures pictures{samples(process), discriminator_.scores(phi)};
    pictures.pull = discriminator_.slopes(phi, pictures.samples.leftCols(GanPictures::kPulled));
    if (spec_.generator.inputs == 2)
      pictures.warp =
          generator_.at(phi + spec_.discriminator.size(), lattice(GanPictures::kWarpSide, 2));
    return {.networks = std::move(pictures)};
  }

  void conclude(Process& process, Json& result) override {
    result["state"] = Json::array();
    Json& measures = result["measures"] = Json::object();
    auto named = named_measures(process);
    for (const std::string& name : measures_) {
      if (named.contains(name))
        measures[name] =
            name == column::kModes ? Json(std::lround(named[name])) : Json(named[name]);
    }
  }

  Json weights(const Process& process) override {
    const Vector w = process.position<float>().cast<double>();
    return Json::array({layers_json(spec_.discriminator, w.head(spec_.discriminator.size())),
                        layers_json(spec_.generator, w.tail(spec_.generator.size()))});
  }

 private:
  const Eigen::MatrixXf& samples(const Process& process) {
    if (sampled_at_ != process.steps())
      samples_ =
          generator_.at(process.position<float>().data() + spec_.discriminator.size(), latents_);
    sampled_at_ = process.steps();
    return samples_;
  }

  GanDynamics& dynamics_;
  const GanModel& spec_;
  Probe generator_;
  Probe discriminator_;
  std::optional<Divergence> divergence_;
  Eigen::MatrixXf latents_;
  Eigen::MatrixXf samples_;
  Step sampled_at_ = -1;
};

}  // namespace

std::unique_ptr<Observer> gan_observer(GanDynamics& dynamics) {
  return std::make_unique<GanObserver>(dynamics);
}

}  // namespace saddle
