#pragma once

#include "engine/simulation/deadline.h"
#include "engine/simulation/observer.h"
#include "engine/simulation/recording.h"

namespace saddle {

/// One run, with its record. It can be moved to any step, forward or back, and what it finds there
/// does not depend on how it came.
class Simulation {
 public:
  /// A `watched` run also keeps a trail, checkpoints and a GAN's snapshots, for the page.
  Simulation(const Scenario& scenario, Index run, Vector reference, bool watched);

  /// Returns true once the run is at the goal, or has diverged short of it.
  bool move_to(Step goal, const Deadline& deadline);

  const Dynamics& dynamics() const { return dynamics_; }
  const Learner& learner() const { return *learner_; }

  ConstView strategies() { return dynamics_.game().strategies(learner_->position()); }

  /// What figures need: the series so far, the trail, and a picture of the state.
  Packet frame();
  void write_trail(Packet& packet) const;
  /// A frame from a GAN's latest snapshot at or before a step, without training again.
  Packet snapshot(Step step) const;
  /// This run's entry in a result.
  Json result();

  const Columns& columns() const { return columns_; }
  /// How many of them, after the step and the time, say where the run is.
  Index coordinate_count() const { return std::ssize(observer_->coordinates()); }
  /// The sampled rows up to the present step, and one for that step, end to end.
  std::vector<double> series();

 private:
  void resume_from_checkpoint(Step goal);
  Step next_stop(Step goal) const;
  void record(Step goal);
  std::span<const double> locate();
  std::span<const double> measure();
  std::size_t rows_before(Step step) const;
  void write_series(Packet& packet, Step step, std::span<const double> last) const;
  void depict(Packet& packet);

  Dynamics dynamics_;
  std::unique_ptr<Observer> observer_;
  std::unique_ptr<Learner> learner_;
  Columns columns_;
  Schedule schedule_;
  std::vector<double> row_;
  std::vector<double> series_;
  std::vector<float> seconds_;  // a GAN's computing time at each row; no part of a result
  Step next_sample_ = 0;
  Step asked_ = 0;  // the furthest step that the learner has been asked for
  Trail trail_;
  Archive<std::unique_ptr<Learner>> checkpoints_;
  Archive<Packet> snapshots_;
  Pacer pacer_;
  double busy_seconds_ = 0;
};

}  // namespace saddle
