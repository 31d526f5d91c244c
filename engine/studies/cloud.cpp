#include "engine/studies/cloud.h"

#include <numbers>

#include "engine/families/field_dynamics.h"
#include "engine/families/strategic/strategic_spec.h"
#include "engine/rules/run_reader.h"
#include "engine/simulation/recording.h"

namespace saddle {
namespace {

/// A cloud of starts under one rule, in the canonical coordinates A′ = A − A₁₁I.
///
/// Its volume is measured, not derived: a tiny simplex of starts round the scenario's own is run
/// by the real rule, and squared up again after each stretch (Benettin et al. 1980).
class MovingCloud {
 public:
  static constexpr Step kStretch = 10;

  MovingCloud(const Scenario& scenario, const RuleInfo& rule, double step)
      : game_(scenario.game()),
        dynamics_(scenario.dynamics<FieldDynamics>(scenario.run_from(run_json(rule, step)))),
        centre_(dynamics_->position_of(scenario.start())) {
    for (const Slice own : game_.slices) {
      for (Index i = own.begin + 1; i < own.end(); ++i) free_.push_back(i);
    }
    edges_ = Matrix::Identity(std::ssize(free_), std::ssize(free_));
    // Points on Vogel's spiral, a golden angle apart, fill a disc evenly.
    const int count = game_.size() <= 32 ? 240 : 48;
    for (int k = 0; k < count; ++k) {
      const Complex offset = std::polar(0.3 * std::sqrt((k + 0.5) / count),
                                        k * std::numbers::pi * (3 - std::sqrt(5.0)));
      Vector w = centre_;
      w[1] += offset.real();
      w[game_.slices[1].begin + 1] += offset.imag();
      points_.push_back(dynamics_->process_at(w));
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

  Clouds::Cloud report() const {
    Clouds::Cloud cloud{first_points_, points()};
    for (Step k = 0; const double volume : volumes_.values())
      cloud.volumes.emplace_back(
          static_cast<double>(k++ * volumes_.spacing()) * dynamics_->step().size, volume);
    return cloud;
  }

 private:
  static constexpr double kEdge = 1e-6;

  Vector after_stretch(const Vector& w) {
    const auto process = dynamics_->process_at(w);
    while (process->steps() < kStretch) process->advance(kStretch, 1000);
    return process->position();
  }

  Vector canonical(Vector w) const {
    for (int i = 0; i < game_.count(); ++i) {
      const Index first = game_.slices[i].begin;
      w.segment(first, game_.as<StrategicSpec>().dimensions[i]).array() -=
          static_cast<double>(w[first]);
    }
    return w(free_);
  }

  Curve points() const {
    Curve shown;
    const Index second = game_.slices[1].begin;
    for (const auto& point : points_) {
      const Vector& w = point->position();
      shown.emplace_back(w[1] - w[0], w[second + 1] - w[second]);
    }
    return shown;
  }

  const GameSpec& game_;
  std::unique_ptr<FieldDynamics> dynamics_;
  Vector centre_;
  std::vector<Index> free_;  // all coordinates but each player's first
  Matrix edges_;
  double log_volume_ = 0;
  Archive<double> volumes_{kStretch, 1000};
  std::vector<std::unique_ptr<Process>> points_;
  Curve first_points_;
};

class CloudJob final : public Job<Clouds> {
 public:
  CloudJob(const Scenario& scenario, const Request& request)
      : scenario_(scenario), step_(request.step) {
    restart();
  }

  bool work(double goal, const Deadline& deadline) override {
    if (static_cast<double>(clouds_[0]->steps()) > goal) restart();
    do {
      if (stepping_ && stepping_->resume()) continue;
      MovingCloud& behind = **std::ranges::min_element(clouds_, {}, &MovingCloud::steps);
      if (static_cast<double>(behind.steps()) + 1 > goal) return true;
      stepping_ = behind.step();
    } while (!deadline.passed());
    return false;
  }

  Report report() override {
    return {{clouds_[0]->report(), clouds_[1]->report(), clouds_[2]->report()}};
  }

 private:
  void restart() {
    stepping_.reset();
    for (std::size_t i = 0; i < clouds_.size(); ++i)
      clouds_[i] = std::make_unique<MovingCloud>(scenario_, *Clouds::rules()[i], step_);
  }

  const Scenario& scenario_;
  double step_;
  std::array<std::unique_ptr<MovingCloud>, 3> clouds_;
  std::optional<Task> stepping_;
};

}  // namespace

std::unique_ptr<AnyJob> Clouds::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<CloudJob>(scenario, request);
}

}  // namespace saddle
