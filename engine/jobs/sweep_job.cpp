#include <map>

#include "engine/jobs/job.h"
#include "engine/jobs/trials.h"
#include "engine/scenario/sweep.h"

namespace saddle {
namespace {

/// One part of a sweep: every `parts`-th cell, for some runs, along one axis or over two.
class SweepJob final : public TaskJob {
 public:
  SweepJob(const Scenario& scenario, const Json& spec)
      : scenario_(scenario),
        base_(spec["base"]),
        x_(SweepAxis::from(spec["x"])),
        points_(spec["points"]),
        cutoff_(spec["cutoff"]),
        part_(spec["part"]),
        parts_(spec["parts"]),
        finds_thresholds_(spec["trial"] == "convergence" && !spec.contains("y") &&
                          scenario.kind() == Kind::smooth) {
    static const std::map<std::string, Trial*> trials{{"convergence", convergence_trial},
                                                      {"covariance", covariance_trial},
                                                      {"growth", growth_trial},
                                                      {"bifurcation", bifurcation_trial}};
    trial_ = trials.at(spec["trial"]);
    if (spec.contains("y")) y_ = SweepAxis::from(spec["y"]);
  }

 private:
  Task run() override {
    const Index runs = std::ssize(base_["runs"]);
    const Index cells = runs * points_ * (y_ ? points_ : 1);
    for (Index cell = part_; cell < cells; cell += parts_) {
      const double progress = static_cast<double>(cell) / static_cast<double>(cells);
      const Index run = cell % runs;
      const Index i = cell / runs % points_;
      const Index j = cell / runs / points_;
      TrialRows found;
      const auto scenario = at(run, static_cast<double>(i), static_cast<double>(j));
      for (Task trial = scenario ? trial_(*scenario, cutoff_, found) : nothing(); resume(trial);)
        co_yield progress;
      for (const Eigen::Vector3d& row : found) {
        rows_.append_range(Eigen::Vector3i(run, i, j).cast<double>().eval());
        rows_.append_range(row);
      }
      if (finds_thresholds_ && i > 0 && !found.empty())
        find_threshold(run, static_cast<double>(i), found[0][2]);
      co_yield progress;
    }
  }

  static Task nothing() { co_return; }

  /// A cell whose flow is refused is left empty, like one whose values are.
  static bool resume(Task& trial) {
    try {
      return trial.resume();
    } catch (const Refusal&) {
      return false;
    }
  }

  /// One run alone, at a place in the grid. None if the values there make no valid scenario.
  std::optional<Scenario> at(Index run, double i, double j) const {
    Json changes = base_;
    changes["runs"] = Json::array({base_["runs"][run]});
    changes["stop"] = {{"steps", cutoff_}};
    x_.apply(changes, x_.at(i, points_));
    if (y_) y_->apply(changes, y_->at(j, points_));
    try {
      return scenario_.with(changes);
    } catch (const Refusal&) {
      return std::nullopt;
    }
  }

  /// Bisects for where the spectral radius passes 1, if it does between this point and the last.
  void find_threshold(Index run, double index, double radius) {
    const auto radius_at = [&](double i) {
      const auto scenario = at(run, i, 0);
      return scenario ? predicted_radius(*scenario) : kAbsent;
    };
    // A radius within rounding of 1 is neutral, and no crossing.
    const double before = radius_at(index - 1);
    if (!(std::min(before, radius) < 1 - 1e-12 && std::max(before, radius) > 1 + 1e-12)) return;
    Interval bracket{index - 1, index};
    for (int halving = 0; halving < (scenario_.game().size() > 32 ? 8 : 30); ++halving) {
      ((radius_at(bracket.middle()) < 1) == (before < 1) ? bracket.low : bracket.high) =
          bracket.middle();
    }
    thresholds_.push_back(
        {{"run", run}, {"value", x_.at(bracket.middle(), points_)}, {"stableBelow", before < 1}});
  }

  void describe(Packet& packet) override {
    packet.add_rows("cells", rows_, {"run", "i", "j", "first", "second", "third"});
    packet.head["thresholds"] = thresholds_;
  }

  const Scenario& scenario_;
  Json base_;  // the runs, the parameters and the start
  SweepAxis x_;
  std::optional<SweepAxis> y_;
  Index points_;
  Step cutoff_;
  Index part_;
  Index parts_;
  bool finds_thresholds_;
  Trial* trial_;
  std::vector<double> rows_;
  Json thresholds_ = Json::array();
};

}  // namespace

std::unique_ptr<Job> sweep_job(const Scenario& scenario, const Json& spec) {
  return create_job<SweepJob>(scenario, spec);
}

}  // namespace saddle
