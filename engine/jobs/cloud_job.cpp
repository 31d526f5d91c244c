#include <numbers>

#include "engine/jobs/job.h"
#include "engine/jobs/reports.h"
#include "engine/scenario/runs.h"
#include "engine/simulation/observer.h"
#include "engine/simulation/recording.h"

namespace saddle {
namespace {

/// A cloud of starts under one rule, in the canonical coordinates A′ = A − A₁₁I.
///
/// Its volume is measured, not derived: a tiny simplex of starts round the scenario's own is run
/// by the real rule, and squared up again after each stretch (Benettin et al. 1980).
class Cloud {
 public:
  static constexpr Step kStretch = 10;

  Cloud(const Scenario& scenario, const char* rule, double step)
      : game_(scenario.game()),
        dynamics_(scenario, read_run(Node({{"rule", rule}, {"step", step}}, ""), game_)),
        centre_(dynamics_.position_of(scenario.start().x)) {
    for (const Slice own : game_.slices) {
      for (Index i = own.begin + 1; i < own.end(); ++i) free_.push_back(i);
    }
    edges_ = Matrix::Identity(std::ssize(free_), std::ssize(free_));
    // A sunflower fills a disc evenly.
    const int count = game_.size() <= 32 ? 240 : 48;
    for (int k = 0; k < count; ++k) {
      const Complex offset = std::polar(0.3 * std::sqrt((k + 0.5) / count),
                                        k * std::numbers::pi * (3 - std::sqrt(5.0)));
      Vector w = centre_;
      w[1] += offset.real();
      w[game_.slices[1].begin + 1] += offset.imag();
      points_.push_back(dynamics_.learner_at(w));
    }
    first_points_ = points();
    volumes_.push(1);
  }

  Step steps() const { return points_.back()->steps(); }

  /// Takes one step. The volume follows at the end of each stretch.
  Task step() {
    const Step next = steps() + 1;
    for (const auto& point : points_) {
      while (point->steps() < next) point->advance(next, 1000);
      if (game_.size() > 32) co_yield 0;
    }
    if (next % kStretch != 0) co_return;
    const Vector base = after_stretch(centre_);
    for (Index j = 0; j < edges_.cols(); ++j) {
      Vector w = centre_;
      w(free_) += kEdge * edges_.col(j);
      edges_.col(j) = canonical(after_stretch(w) - base) / kEdge;
      co_yield 0;
    }
    centre_ = base;
    log_volume_ += orthonormalise(edges_);
    if (next == volumes_.due()) volumes_.push(std::exp(log_volume_));
  }

  void write(Packet& packet, const std::string& name) const {
    packet.add_points(name + ".points", points());
    packet.add_points(name + ".first", first_points_);
    std::vector<double> rows;
    for (Step k = 0; const double volume : volumes_.values()) {
      rows.append_range(
          std::array{static_cast<double>(k++ * volumes_.spacing()) * dynamics_.step(), volume});
    }
    packet.add_rows(name, rows, {"time", "volume"});
  }

 private:
  static constexpr double kEdge = 1e-6;

  Vector after_stretch(const Vector& w) {
    const auto learner = dynamics_.learner_at(w);
    while (learner->steps() < kStretch) learner->advance(kStretch, 1000);
    return learner->position();
  }

  Vector canonical(Vector w) const {
    for (int i = 0; i < game_.count(); ++i) {
      const Index first = game_.slices[i].begin;
      w.segment(first, game_.strategic().dimensions[i]).array() -= static_cast<double>(w[first]);
    }
    return w(free_);
  }

  /// The second diagonal entries of the first two players' canonical scores.
  Eigen::Matrix2Xd points() const {
    Eigen::Matrix2Xd shown(2, points_.size());
    for (Index k = 0; k < shown.cols(); ++k) {
      const Vector& w = points_[k]->position();
      const Index second = game_.slices[1].begin;
      shown.col(k) << w[1] - w[0], w[second + 1] - w[second];
    }
    return shown;
  }

  const GameSpec& game_;
  Dynamics dynamics_;
  Vector centre_;
  std::vector<Index> free_;  // all coordinates but each player's first
  Matrix edges_;
  double log_volume_ = 0;
  Archive<double> volumes_{kStretch, 1000};
  std::vector<std::unique_ptr<Learner>> points_;
  Eigen::Matrix2Xd first_points_;
};

/// The same cloud under the flow, alternating MMWU and MMWU. The goal is a number of steps.
class CloudJob final : public Job {
 public:
  CloudJob(const Scenario& scenario, const Json& spec) : scenario_(scenario), step_(spec["step"]) {
    restart();
  }

  bool work(double goal, const Deadline& deadline) override {
    if (static_cast<double>(clouds_[0]->steps()) > goal) restart();
    do {
      if (stepping_ && stepping_->resume()) continue;
      Cloud& behind = **std::ranges::min_element(clouds_, {}, &Cloud::steps);
      if (static_cast<double>(behind.steps()) + 1 > goal) return true;
      stepping_ = behind.step();
    } while (!deadline.passed());
    return false;
  }

  Packet report() override {
    Packet packet{{{"time", static_cast<double>(clouds_.back()->steps()) * step_}}};
    for (std::size_t i = 0; i < kCloudRules.size(); ++i)
      clouds_[i]->write(packet, kCloudRules[i].id);
    return packet;
  }

 private:
  void restart() {
    stepping_.reset();
    for (std::size_t i = 0; i < kCloudRules.size(); ++i)
      clouds_[i] = std::make_unique<Cloud>(scenario_, kCloudRules[i].id, step_);
  }

  const Scenario& scenario_;
  double step_;
  std::array<std::unique_ptr<Cloud>, kCloudRules.size()> clouds_;
  std::optional<Task> stepping_;
};

}  // namespace

std::unique_ptr<Job> cloud_job(const Scenario& scenario, const Json& spec) {
  return create_job<CloudJob>(scenario, spec);
}

}  // namespace saddle
