#pragma once

#include "engine/base/csv.h"
#include "engine/base/deadline.h"
#include "engine/scenario/scenario.h"
#include "engine/simulation/snapshots.h"

namespace saddle {

/// One run, with its record. It can be moved to any step, forward or back, and what it finds there
/// does not depend on how it came.
class Simulation {
 public:
  /// `reference` is the equilibrium that relative entropy is measured from, or empty. A `watched`
  /// run also keeps what the page needs to scrub it: a trail and checkpoints, or snapshots. With
  /// `every`, the series has a row for each so many steps, however long it grows.
  Simulation(const Scenario& scenario, Index run, Vector reference, bool watched, Step every = 0);

  /// Returns true once the run is at the goal, or has diverged short of it.
  bool move_to(Step goal, const Deadline& deadline);

  /// As the family's own kind of Dynamics, if that is known.
  template <class Joined = Dynamics>
  Joined& dynamics() const {
    return dynamic_cast<Joined&>(*dynamics_);
  }
  const Process& process() const { return *process_; }
  /// The present value of a measure, or NaN.
  double measured(std::string_view column);

  Frame frame();
  /// A frame without its tables.
  Frame portray();
  Trail trail() const { return outline_.ending_in({located_columns(), latest_.rows()}); }
  bool keeps_snapshots() const { return snapshots_.has_value(); }
  Frame snapshot(Step step) const { return snapshots_->at(step, series_); }
  /// This run's entry in a result.
  Json result();
  /// A GAN's weights. Null for any other game.
  Json weights() { return observer_->weights(*process_); }

  /// How many columns, after the step and the time, say where the run is.
  Index coordinate_count() const { return std::ssize(observer_->coordinates()); }
  Index column_count() const { return std::ssize(row_); }
  /// The sampled rows up to the present step, and one for that step.
  RunSeries series();

 private:
  void resume_from_checkpoint(Step goal);
  Step next_stop(Step goal) const;
  void record(Step goal);
  void sample();
  Columns located_columns() const;
  std::span<const double> locate();
  std::span<const double> measure();

  const Scenario& scenario_;
  std::unique_ptr<Dynamics> dynamics_;
  std::unique_ptr<Observer> observer_;
  std::unique_ptr<Process> process_;
  SampledRows series_;
  std::vector<double> row_;
  Step asked_ = 0;  // the furthest step that the process has been asked for
  Step glimpse_due_;
  LatestRows latest_;
  Outline outline_;
  Archive<std::unique_ptr<Process>> checkpoints_;
  std::optional<Snapshots> snapshots_;
  Pacer pacer_;
  double busy_seconds_ = 0;
};

}  // namespace saddle
