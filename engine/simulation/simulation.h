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
  /// run also keeps what the page needs to scrub it: a trail and checkpoints, or snapshots.
  Simulation(const Scenario& scenario, Index run, Vector reference, bool watched);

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
  Table trail() const { return {located_columns(), trail_.rows()}; }
  bool keeps_snapshots() const { return snapshots_.has_value(); }
  Frame snapshot(Step step) const { return snapshots_->at(step, series_); }
  /// This run's entry in a result.
  Json result();
  /// A GAN's weights. Null for any other game.
  Json weights() { return observer_->weights(*process_); }

  /// How many columns, after the step and the time, say where the run is.
  Index coordinate_count() const { return std::ssize(observer_->coordinates()); }
  /// The sampled rows up to the present step, and one for that step.
  RunSeries series();

 private:
  void resume_from_checkpoint(Step goal);
  Step next_stop(Step goal) const;
  void record(Step goal);
  Columns located_columns() const;
  std::span<const double> locate();
  std::span<const double> measure();
  /// A frame without its tables.
  Frame portray();

  std::unique_ptr<Dynamics> dynamics_;
  std::unique_ptr<Observer> observer_;
  std::unique_ptr<Process> process_;
  SampledRows series_;
  std::vector<double> row_;
  Step asked_ = 0;  // the furthest step that the process has been asked for
  Trail trail_;
  Archive<std::unique_ptr<Process>> checkpoints_;
  std::optional<Snapshots> snapshots_;
  Pacer pacer_;
  double busy_seconds_ = 0;
};

}  // namespace saddle
