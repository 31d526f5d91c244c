#include "engine/studies/ensemble.h"

#include "engine/families/fleet.h"
#include "engine/families/smooth/settling.h"
#include "engine/families/smooth/smooth_dynamics.h"
#include "engine/simulation/recording.h"

namespace saddle {
namespace {

class EnsembleJob final : public Job<Ensemble> {
 public:
  EnsembleJob(const Scenario& scenario, const Request& request)
      : run_(scenario.runs()[request.run]),
        dynamics_(scenario.dynamics<SmoothDynamics>(run_)),
        blueprint_(*dynamics_, Blueprint::Gauges::none),
        at_once_(blueprint_.step ? 1 + 256 / (1 + blueprint_.step->kernel.routine().feeds) : 1),
        size_(scenario.game().size()),
        first_path_(request.first_path),
        count_(request.paths),
        axes_(request.axes) {
    const auto rest = settling_point(*dynamics_);
    centre_ = rest.value_or(Vector::Zero(size_));
    if (rest && first_path_ == 0 && run_.step.decay == 0 && !run_.next)
      linear_ = linearise(dynamics_->game(), run_, centre_, run_.step.size);
    if (linear_ && run_.has_noise(NoiseForm::amplitude))
      stationary_ = linear_->stationary_covariance(additive_covariance(run_.noise, size_));
    restart();
  }

  bool work(double goal, const Deadline& deadline) override {
    const Step wanted = std::min(dynamics_->steps_at(goal), Ensemble::kMaxSteps);
    if (wanted < steps_) restart();
    while (steps_ < wanted) {
      advance_to(std::min(wanted, steps_ + at_once_));
      if (deadline.passed()) break;
    }
    return steps_ == wanted;
  }

  Report report() override {
    Report report{.samples = samples_, .steps = steps_, .centre = centre_(axes_)};
    if (stationary_) report.stationary = (*stationary_)(axes_, axes_);
    for (Index path = 0; path < count_; ++path) {
      if (fleets_[path / Lanes::kMost]->diverged(path % Lanes::kMost)) ++report.diverged;
      else report.points.emplace_back(position(path)[axes_[0]], position(path)[axes_[1]]);
    }
    return report;
  }

 private:
  Index singles() const { return first_path_ == 0 ? std::min<Index>(count_, 12) : 0; }

  Lanes::Entries position(Index path) const {
    return fleets_[path / Lanes::kMost]->position(path % Lanes::kMost);
  }

  void restart() {
    fleets_ = fleets_of_paths(blueprint_, first_path_, count_);
    steps_ = 0;
    samples_.clear();
    // The prediction starts with an empty memory, and takes relative noise at the step's own w.
    const bool relative = run_.has_noise(NoiseForm::relative);
    if (linear_ && size_ <= 32 && !linear_->only_later &&
        (!relative || (linear_->noise.size() == 1 && centre_.isZero()))) {
      Vector z = Vector::Zero(linear_->step.rows());
      z.head(size_) = dynamics_->start() - centre_;
      moment_ = z * z.transpose();
    }
    advance_to(0, {0});
  }

  void advance_to(Step goal) {
    std::vector<Step> sampled;
    for (Step step = steps_; (step = Schedule{1, 128}.next_after(step)) <= goal;)
      sampled.push_back(step);
    advance_to(goal, sampled);
  }

  // Each fleet goes through all the samples while it is in the cache.
  void advance_to(Step goal, const std::vector<Step>& sampled) {
    const auto added = add_samples(goal, sampled);
    std::vector<double> means(sampled.size());
    for (Index first = 0; const auto& fleet : fleets_) {
      Step at = steps_;
      const auto reach = [&](Step step) {
        if (step > at) fleet->advance(static_cast<int>(step - std::exchange(at, step)));
      };
      for (std::size_t k = 0; k < sampled.size(); ++k) {
        reach(sampled[k]);
        for (Index run = 0; run < std::min(Lanes::kMost, count_ - first); ++run) {
          const double square = (fleet->position(run) - centre_).squaredNorm();
          means[k] += 1 / static_cast<double>(count_) * square;
          if (first + run < singles()) added[k].singles.push_back(std::log10(square));
        }
      }
      reach(goal);
      first += Lanes::kMost;
    }
    for (std::size_t k = 0; k < sampled.size(); ++k)
      added[k].sum = std::log10(means[k]) + std::log10(count_);
    steps_ = goal;
  }

  /// Takes the prediction to the goal, and begins each sample with it.
  std::span<Ensemble::Sample> add_samples(Step goal, const std::vector<Step>& sampled) {
    Step at = steps_;
    const auto predict = [&](Step step) {
      for (; at < step && moment_.size() > 0; ++at)
        moment_ = linear_->spread(moment_, noise_covariance(*run_.noise, size_, moment_));
      return moment_.size() > 0 ? std::log10(moment_.diagonal().head(size_).sum()) : kAbsent;
    };
    for (const Step step : sampled) samples_.emplace_back(step, 0, predict(step));
    predict(goal);
    return std::span(samples_).last(sampled.size());
  }

  const RunSpec& run_;
  std::unique_ptr<SmoothDynamics> dynamics_;
  Blueprint blueprint_;
  Step at_once_;  // the most steps between looks at the deadline
  Index size_;
  Index first_path_;
  Index count_;
  std::array<Index, 2> axes_;
  Vector centre_;
  std::optional<Linearisation> linear_;
  std::optional<Matrix> stationary_;
  Matrix moment_;
  std::vector<std::unique_ptr<Fleet>> fleets_;
  Step steps_ = 0;
  std::vector<Ensemble::Sample> samples_;
};

}  // namespace

std::unique_ptr<AnyJob> Ensemble::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<EnsembleJob>(scenario, request);
}

}  // namespace saddle
