#include "engine/analysis/linearisation.h"
#include "engine/simulation/observer.h"

namespace saddle {
namespace {

class SmoothObserver final : public Observer {
 public:
  explicit SmoothObserver(Dynamics& dynamics)
      : dynamics_(dynamics),
        game_(dynamics.smooth()),
        xi_(game_.size()),
        losses_(std::ssize(game_.players())) {
    // The prefix keeps a variable called "time" or "step" apart from those columns.
    for (const std::string& name : dynamics.scenario().game().smooth().variables())
      coordinates_.push_back("w." + name);
    measures_ = {"fieldNorm", "hamiltonian"};
    for (Index i = 0; i < losses_.size(); ++i) measures_.push_back(numbered("loss", i));
  }

  void locate(const Learner& learner, std::span<double> out) override {
    std::ranges::copy(learner.position(), out.begin());
  }

  void measure(Learner& learner, std::span<double> out) override {
    game_.field(learner.position(), xi_);
    game_.losses(learner.position(), losses_);
    out[0] = xi_.norm();
    out[1] = xi_.squaredNorm() / 2;
    std::ranges::copy(losses_, out.begin() + 2);
  }

  // Welford's running covariance, after the first tenth of the run: count, mean, then the products.
  Tally tally() override {
    if (!dynamics_.run().contains("noise")) return {};
    const Index d = game_.size();
    return {1 + d + d * d, [this, d, first = dynamics_.final_step() / 10](
                               Step step, const ConstView& w, double* values) {
              if (step < first) return;
              auto sums = Vector::Map(values, 1 + d + d * d);
              const double count = ++sums[0];
              xi_ = w - sums.segment(1, d);
              sums.segment(1, d) += xi_ / count;
              for (Index j = 0; j < d; ++j)
                sums.segment(1 + d + j * d, d) += (count - 1) / count * xi_[j] * xi_;
            }};
  }

  void depict(Learner& learner, Packet& packet) override {
    packet.head["position"] = to_list(learner.position());
  }

  void conclude(Learner& learner, Json& result) override {
    result["state"] = state_json(dynamics_.scenario().game(), learner.position());
    Json& measures = result["measures"] = Json::object();
    set_if_finite(measures, "fieldNorm", named_measures(learner).value("fieldNorm", kAbsent));
    if (losses_.allFinite()) measures["losses"] = to_list(losses_);

    const Index d = game_.size();
    if (const auto linear = linearise(game_, dynamics_.run(), learner.position(),
                                      dynamics_.eta(learner.steps() + 1))) {
      set_if_finite(measures, "spectralRadius", linear->spectral_radius());
      const Matrix noise = noise_covariance(dynamics_.run(), d);
      const bool settles = noise.size() > 0 && dynamics_.run()["decay"] == 0;
      const auto predicted = settles ? linear->stationary_covariance(noise) : std::nullopt;
      if (predicted && predicted->allFinite())
        measures["predictedCovariance"] = to_rows(*predicted);
    }
    Vector sums;
    learner.tallied(sums);
    if (sums.size() > 0 && sums[0] > 1 && sums.allFinite())
      measures["covariance"] = to_rows(sums.tail(d * d).reshaped(d, d) / (sums[0] - 1));
  }

 private:
  Dynamics& dynamics_;
  SmoothGame& game_;
  Vector xi_;
  Vector losses_;
};

}  // namespace

std::unique_ptr<Observer> smooth_observer(Dynamics& dynamics) {
  return std::make_unique<SmoothObserver>(dynamics);
}

}  // namespace saddle
