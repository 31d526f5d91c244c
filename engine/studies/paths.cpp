#include "engine/studies/paths.h"

#include "engine/families/fleet.h"
#include "engine/simulation/recording.h"

namespace saddle {
namespace {

class PathsJob final : public Job<Paths> {
 public:
  PathsJob(const Scenario& scenario, const Request& request)
      : dynamics_(scenario.dynamics<FieldDynamics>(scenario.runs()[request.run])),
        blueprint_(*dynamics_, Blueprint::Gauges::none),
        count_(request.paths) {
    restart();
  }

  bool work(double goal, const Deadline& deadline) override {
    const Step wanted = dynamics_->steps_at(goal);
    if (wanted < reaching_) restart();
    while (steps_ < wanted) {
      if (turn_ == 0)
        reaching_ = std::min({wanted, next_sample_, steps_ + (dynamics_->run().moran ? 4096 : 32)});
      fleets_[turn_]->advance(static_cast<int>(reaching_ - steps_));
      turn_ = (turn_ + 1) % fleets_.size();
      if (turn_ == 0) steps_ = reaching_;
      if (steps_ == next_sample_) record();
      if (deadline.passed()) break;
    }
    return steps_ == wanted;
  }

  Report report() override {
    Report report{samples_};
    if (dynamics_->spec().size() > 32) return report;
    report.states.resize(dynamics_->spec().size(), count_);
    for (Index path = 0; path < count_; ++path)
      report.states.col(path) = dynamics_->game().strategies(position(path)).cast<float>();
    return report;
  }

 private:
  const Vector& position(Index path) {
    return w_ = fleets_[path / Lanes::kMost]->position(path % Lanes::kMost);
  }

  void restart() {
    fleets_ = fleets_of_paths(blueprint_, 0, count_);
    steps_ = reaching_ = 0;
    turn_ = 0;
    samples_.clear();
    record();
  }

  void record() {
    std::vector<double> residuals;
    std::vector<double> coordinates;
    for (Index path = 0; path < count_; ++path) {
      const double residual = dynamics_->residual(position(path));
      const bool lost =
          std::isnan(residual) || fleets_[path / Lanes::kMost]->diverged(path % Lanes::kMost);
      residuals.push_back(lost ? kInfinity : residual);
      coordinates.push_back(dynamics_->game().strategies(w_)[0]);
    }
    samples_.push_back({dynamics_->clock_at(steps_), Spread::of(std::move(residuals)),
                        Spread::of(std::move(coordinates))});
    next_sample_ = Schedule{1, 48}.next_after(steps_);
  }

  std::unique_ptr<FieldDynamics> dynamics_;
  Blueprint blueprint_;
  Index count_;
  std::vector<std::unique_ptr<Fleet>> fleets_;
  Step steps_ = 0;
  Step reaching_ = 0;     // the step to which the fleets are being brought
  std::size_t turn_ = 0;  // the next of them
  Step next_sample_ = 0;
  std::vector<Paths::Sample> samples_;
  Vector w_;
};

}  // namespace

std::unique_ptr<AnyJob> Paths::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<PathsJob>(scenario, request);
}

}  // namespace saddle
