#include "engine/studies/cloud.h"

#include <numbers>

#include "engine/families/field_dynamics.h"
#include "engine/families/strategic/strategic_spec.h"
#include "engine/math/random.h"
#include "engine/rules/run_reader.h"
#include "engine/simulation/recording.h"

namespace saddle {
namespace {

/// A′ = A − A₁₁I for each player.
Vector canonical_scores(const GameSpec& game, Vector w) {
  for (int i = 0; i < game.count(); ++i) {
    const Index first = game.slices[i].begin;
    w.segment(first, game.as<StrategicSpec>().dimensions[i]).array() -=
        static_cast<double>(w[first]);
  }
  return w;
}

/// A strategy that is not played has no score, so it is given a small share.
Vector scores_at_start(FieldDynamics& dynamics) {
  const Vector& x = dynamics.conditions().start;
  const bool on_face = dynamics.spec().can.shares && x.minCoeff() == 0;
  return dynamics.position_of(on_face ? Vector(0.99 * x + 0.01 * dynamics.spec().centre()) : x);
}

/// For the first two players, the entry that learning moves furthest from near the start. A′₂₂ is
/// kept if it moves half as far.
std::array<Index, 2> moving_entries(const Scenario& scenario) {
  const GameSpec& game = scenario.game();
  if (game.count() == 1) return {1, 2};
  const auto mmwu = scenario.dynamics<FieldDynamics>(
      scenario.run_from(run_json(simultaneous_rule(), 0.5 / game.width())));
  const Vector start =
      scores_at_start(*mmwu) + 0.1 * Random(0, Purpose::display).normals(game.size());
  const auto process = mmwu->process_at(start);
  Vector moves = Vector::Zero(game.size());
  for (Step step = 1; step <= 16; ++step) {
    process->advance(step, 1);
    moves = moves.cwiseMax(canonical_scores(game, process->position() - start).cwiseAbs());
  }
  std::array<Index, 2> entries{};
  for (int i = 0; i < 2; ++i) {
    const auto own = game.slices[i].of(moves);
    if (own.maxCoeff(&entries[i]) <= 2 * own[1]) entries[i] = 1;
  }
  return entries;
}

/// A cloud of starts under one rule, in the canonical coordinates A′ = A − A₁₁I.
///
/// Its volume is measured, not derived: a tiny simplex of starts round the scenario's own is run
/// by the real rule, and squared up again after each stretch (Benettin et al. 1980).
class MovingCloud {
 public:
  static constexpr Step kStretch = 10;

  MovingCloud(const Scenario& scenario, const RuleInfo& rule, double step,
              std::array<Index, 2> entries)
      : game_(scenario.game()),
        shown_{entries[0], game_.slices[std::min(game_.count() - 1, 1)].begin + entries[1]},
        dynamics_(scenario.dynamics<FieldDynamics>(scenario.run_from(run_json(rule, step)))),
        centre_(scores_at_start(*dynamics_)) {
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
      w(shown_) += Eigen::Vector2d(offset.real(), offset.imag());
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
      edges_.col(j) = canonical_scores(game_, after_stretch(w) - base)(free_) / kEdge;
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

  Curve points() const {
    Curve shown;
    for (const auto& point : points_)
      shown.emplace_back(canonical_scores(game_, point->position())(shown_).cast<float>());
    return shown;
  }

  const GameSpec& game_;
  std::array<Index, 2> shown_;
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
      : scenario_(scenario), step_(request.step), entries_(moving_entries(scenario)) {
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
    Report report{entries_};
    for (std::size_t i = 0; i < clouds_.size(); ++i) report.clouds[i] = clouds_[i]->report();
    return report;
  }

 private:
  void restart() {
    stepping_.reset();
    clouds_.clear();
    for (const RuleInfo* rule : Clouds::rules(scenario_.game()))
      clouds_.push_back(std::make_unique<MovingCloud>(scenario_, *rule, step_, entries_));
  }

  const Scenario& scenario_;
  double step_;
  std::array<Index, 2> entries_;
  std::vector<std::unique_ptr<MovingCloud>> clouds_;
  std::optional<Task> stepping_;
};

}  // namespace

std::unique_ptr<AnyJob> Clouds::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<CloudJob>(scenario, request);
}

}  // namespace saddle
