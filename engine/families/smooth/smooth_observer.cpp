#include "engine/families/smooth/smooth_observer.h"

#include "engine/families/columns.h"
#include "engine/families/observer.h"
#include "engine/families/smooth/linearisation.h"

namespace saddle {
namespace {

Covariances covariances_with(const std::optional<Linearisation>& linear, const RunSpec& run,
                             const Process& process) {
  const Index d = process.position().size();
  Covariances found;
  if (linear && run.has_noise(NoiseForm::amplitude) && run.step.decay == 0 && !run.next)
    found.predicted = linear->stationary_covariance(additive_covariance(run.noise, d));
  if (found.predicted && !found.predicted->allFinite()) found.predicted.reset();
  Vector sums;
  process.tallied(sums);
  if (sums.size() > 0 && sums[0] > 1 && sums.allFinite())
    found.measured = sums.tail(d * d).reshaped(d, d) / (sums[0] - 1);
  return found;
}

/// Welford's update of a count, a mean and the sums of products about it, with a weight of 0 or 1.
template <class S>
void add_moments(S weight, const ConstViewOf<S>& w, S* sums) {
  using std::max;
  const Index d = w.size();
  S* const mean = sums + 1;
  const S share = weight / max(sums[0] += weight, S(1));
  const S spread = weight - share;
  for (Index j = 0; j < d; ++j) {
    const S scaled = spread * (w[j] - mean[j]);
    for (Index i = 0; i < d; ++i) sums[1 + d + j * d + i] += scaled * (w[i] - mean[i]);
  }
  for (Index i = 0; i < d; ++i) mean[i] += share * (w[i] - mean[i]);
}

class SmoothObserver final : public Observer {
 public:
  explicit SmoothObserver(SmoothDynamics& dynamics)
      : dynamics_(dynamics),
        game_(dynamics.game()),
        xi_(game_.size()),
        losses_(std::ssize(game_.players())) {
    resolution_ = Resolution::of_variables(game_.size());
    for (const Coordinate& coordinate : dynamics.spec().coordinates())
      coordinates_.push_back(coordinate.column);
    add_measures({column::kFieldNorm, column::kHamiltonian});
    for (Index i = 0; i < losses_.size(); ++i) measures_.push_back(numbered(column::kLoss, i));
  }

  void locate(const Process& process, std::span<double> out) override {
    std::ranges::copy(process.position(), out.begin());
  }

  void measure(Process& process, std::span<double> out) override {
    evaluate(process);
    out[0] = xi_.norm();
    out[1] = xi_.squaredNorm() / 2;
    std::ranges::copy(losses_, out.last(losses_.size()).begin());
  }

  // Welford's running covariance, after the first tenth of the run: count, mean, then the products.
  Tally tally() override {
    if (!dynamics_.run().noise || dynamics_.run().next) return {};
    const Index d = game_.size();
    const double first = std::floor(static_cast<double>(dynamics_.final_step()) / 10);
    return Tally::generic(1 + d + d * d,
                          [first]<class S>(Game<S>&, S step, const auto& w, S* sums) {
                            add_moments<S>(choose(step < first, 0, 1), w, sums);
                          });
  }

  Portrayal portray(Process& process) override { return {process.position()}; }

  void conclude(Process& process, Json& result) override {
    result["state"] = dynamics_.spec().state_json(process.position());
    Json& measures = result["measures"] = Json::object();
    evaluate(process);
    set_if_finite(measures, column::kFieldNorm, xi_.norm());
    // Its last step may have left the domain, which only the next would have shown.
    if (xi_.hasNaN()) result["status"] = "diverged";
    if (losses_.allFinite()) measures["losses"] = to_list(losses_);
    const auto linear = dynamics_.linearised(process);
    if (linear) set_if_finite(measures, "spectralRadius", linear->spectral_radius());
    const auto [predicted, measured] = covariances_with(linear, dynamics_.run(), process);
    if (predicted) measures["predictedCovariance"] = to_rows(*predicted);
    if (measured) measures["covariance"] = to_rows(*measured);
  }

 private:
  void evaluate(const Process& process) {
    game_.field(process.position(), xi_);
    game_.bounds().slide(process.position(), xi_ = -xi_);
    game_.losses(process.position(), losses_);
  }

  SmoothDynamics& dynamics_;
  SmoothGame& game_;
  Vector xi_;
  Vector losses_;
};

}  // namespace

std::unique_ptr<Observer> smooth_observer(SmoothDynamics& dynamics) {
  return std::make_unique<SmoothObserver>(dynamics);
}

Covariances covariances_of(SmoothDynamics& dynamics, const Process& process) {
  return covariances_with(dynamics.linearised(process), dynamics.run(), process);
}

}  // namespace saddle
