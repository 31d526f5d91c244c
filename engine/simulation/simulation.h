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
  /// run also keeps what the page needs to scrub it: checkpoints, and a trail or snapshots. With
  /// `every`, the series has a row for each so many steps, however long it grows.
  Simulation(const Scenario& scenario, Index run, Vector reference, bool watched, Step every = 0);

  /// Takes over the record of a run with snapshots, which has been the same for so many steps.
  void inherit(const Simulation& other, Step steps);
  Step furthest() const { return (frontier_ ? frontier_ : process_)->steps(); }
  /// About the memory that it holds.
  std::size_t bytes() const { return checkpoints_.values().size() * process_->bytes(); }

  /// Returns true once the run is at the goal, or has diverged short of it.
  bool move_to(Step goal, const Deadline& deadline);

  /// As the family's own kind of Dynamics, if that is known.
  template <class Joined = Dynamics>
  Joined& dynamics() const {
    return dynamic_cast<Joined&>(*dynamics_);
  }
  const Process& process() const { return *process_; }
  /// How much of the way to a step it has come.
  double share_of(Step goal) const {
    return process_->steps() >= goal
               ? 1
               : static_cast<double>(process_->steps()) / static_cast<double>(goal);
  }
  /// The present value of a measure, or NaN.
  double measured(std::string_view column);

  Frame frame();
  /// A frame without its tables.
  Frame portray();
  Trail trail() const { return outline_.ending_in({located_columns(), latest_.rows()}); }
  /// What to show on the way to a goal: the present frame, or a snapshot that is nearer.
  Frame frame_toward(Step goal);
  /// This run's entry in a result. A GAN's state is empty unless its weights are asked for.
  Json result(bool with_weights = false);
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
  std::unique_ptr<Process> frontier_;  // of a run with snapshots, while it goes over old ground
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
