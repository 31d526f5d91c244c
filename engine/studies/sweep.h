#pragma once

#include "engine/scenario/sweep_axis.h"
#include "engine/studies/study.h"

namespace saddle {

/// The grid of a sweep: some runs, along one axis or over two.
struct SweepRequest {
  Json base;  ///< From `sweep_base`.
  Index runs;
  SweepAxis x;
  std::optional<SweepAxis> y;
  Index points;  ///< Along each axis.
  Step cutoff;
  Share share;

  /// One run alone, at a place in the grid or between places. None if the values there make no
  /// valid scenario.
  std::optional<Scenario> at(const Scenario& scenario, Index run, double i, double j) const;
};

template <class Outcome>
struct SweepCell {
  Index run;  ///< Among those of the request.
  Index i;
  Index j;
  Outcome outcome;
};

/// Does a trial in each cell of a grid. The study's report has their `cells`.
template <class S>
class SweepJob : public TaskJob<S> {
 public:
  using Cell = SweepCell<typename S::Outcome>;

  SweepJob(const Scenario& scenario, SweepRequest request)
      : scenario_(scenario), request_(std::move(request)) {}

 protected:
  /// Runs a scenario's only run, for about as many steps as the cut-off.
  virtual Task trial(const Scenario& scenario, S::Outcome& outcome) = 0;
  virtual void finished(const Cell& /*cell*/) {}

  const Scenario& scenario_;
  SweepRequest request_;

 private:
  // A cell is left out if its values, or its flow, are refused.
  Task run() final {
    const Index runs = request_.runs;
    const Index points = request_.points;
    const Index count = runs * points * (request_.y ? points : 1);
    for (Index k = request_.share.index; k < count; k += request_.share.count) {
      const double progress = static_cast<double>(k) / static_cast<double>(count);
      Cell cell{k % runs, k / runs % points, k / runs / points};
      const auto scenario = request_.at(scenario_, cell.run, cell.i, cell.j);
      if (!scenario) continue;
      try {
        for (Task work = trial(*scenario, cell.outcome); work.resume();) co_yield progress;
        finished(this->report_.cells.emplace_back(std::move(cell)));
      } catch (const Refusal&) {
        continue;
      }
      co_yield progress;
    }
  }
};

/// Takes one reported step, if a little effort is enough. Returns whether it did.
bool try_step(Process& process);

}  // namespace saddle
