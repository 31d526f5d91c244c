#include "engine/analysis/fixed_points.h"
#include "engine/analysis/linearisation.h"
#include "engine/jobs/job.h"
#include "engine/jobs/reports.h"
#include "engine/simulation/dynamics.h"
#include "engine/simulation/recording.h"

namespace saddle {
namespace {

/// A block of a noisy run's independent paths, following the clock. The first block also gives the
/// predictions, and a few single paths. Distances are from the game's fixed point.
class EnsembleJob final : public Job {
 public:
  EnsembleJob(const Scenario& scenario, const Json& spec)
      : dynamics_(scenario, scenario.runs()[spec["focus"].get<Index>()]),
        size_(scenario.game().size()),
        first_path_(spec["first"]),
        count_(spec["count"]),
        axes_{spec["axes"][0], spec["axes"][1]} {
    const auto rest = reference_fixed_point(dynamics_.smooth(), scenario.start().x);
    centre_ = rest.value_or(Vector::Zero(size_));
    if (rest && first_path_ == 0 && dynamics_.run()["decay"] == 0)
      linear_ = linearise(dynamics_.smooth(), dynamics_.run(), centre_, dynamics_.step());
    const Matrix noise = noise_covariance(dynamics_.run(), size_);
    if (linear_ && noise.size() > 0) stationary_ = linear_->stationary_covariance(noise);
    restart();
  }

  bool work(double goal, const Deadline& deadline) override {
    const Step wanted = std::min(dynamics_.steps_at(goal), kMaxEnsembleSteps);
    if (wanted < steps_) restart();
    while (steps_ < wanted) {
      ++steps_;
      for (Index k = 0; k < count_; ++k) {
        dynamics_.set_path(first_path_ + k);
        paths_[k]->advance(steps_, 1);
      }
      if (moment_.size() > 0)
        moment_ = linear_->spread(moment_, noise_covariance(dynamics_.run(), size_, moment_));
      if (steps_ == next_sample_) record();
      if (deadline.passed()) break;
    }
    return steps_ == wanted;
  }

  Packet report() override {
    Packet packet{{{"steps", steps_}, {"centre", to_list(centre_(axes_))}}};
    if (stationary_) packet.head["stationary"] = to_rows((*stationary_)(axes_, axes_));
    float* out = packet.add("points", count_, 2).data();
    for (const auto& path : paths_) {
      for (const Index axis : axes_) *out++ = static_cast<float>(path->position()[axis]);
    }
    Columns columns{"step", "sum", "predicted"};
    columns.resize(columns.size() + singles());
    packet.add_rows("logs", rows_, columns);
    return packet;
  }

 private:
  Index singles() const { return first_path_ == 0 ? std::min<Index>(count_, 12) : 0; }

  void restart() {
    paths_.clear();
    for (Index k = 0; k < count_; ++k) paths_.push_back(dynamics_.learner());
    steps_ = 0;
    rows_.clear();
    // The prediction starts with an empty memory, and takes relative noise at the step's own w.
    const bool relative = dynamics_.run()["noise"].contains("relative");
    if (linear_ && size_ <= 32 && dynamics_.run()["rule"] != "optimistic" &&
        (!relative || (linear_->noise.size() == 1 && centre_.isZero()))) {
      Vector z = Vector::Zero(linear_->step.rows());
      z.head(size_) = paths_[0]->position() - centre_;
      moment_ = z * z.transpose();
    }
    record();
  }

  // Logarithms to base 10, since these numbers soon leave the range of a float.
  void record() {
    const auto square = [&](const auto& path) {
      return (path->position() - centre_).squaredNorm();
    };
    double sum = 0;
    for (const auto& path : paths_) sum += square(path) / static_cast<double>(count_);
    rows_.append_range(std::array{
        static_cast<double>(steps_), std::log10(sum) + std::log10(count_),
        moment_.size() > 0 ? std::log10(moment_.diagonal().head(size_).sum()) : kAbsent});
    for (Index k = 0; k < singles(); ++k) rows_.push_back(std::log10(square(paths_[k])));
    next_sample_ = Schedule{1, 128}.next_after(steps_);
  }

  Dynamics dynamics_;
  Index size_;
  Index first_path_;
  Index count_;
  std::array<Index, 2> axes_;
  Vector centre_;
  std::optional<Linearisation> linear_;
  std::optional<Matrix> stationary_;
  Matrix moment_;
  std::vector<std::unique_ptr<Learner>> paths_;
  Step steps_ = 0;
  Step next_sample_ = 0;
  std::vector<double> rows_;
};

}  // namespace

std::unique_ptr<Job> ensemble_job(const Scenario& scenario, const Json& spec) {
  return create_job<EnsembleJob>(scenario, spec);
}

}  // namespace saddle
